// A surface that sees this share of its sky has all of the light, which makes up for light that would bounce.
const float OPEN_SKY = 0.4;

// The most that are cast from one place.
const int SKY_RAYS = 48;

// Whether so many rays have found the sky that the rest would change nothing.
bool isSurelyOpen(float clear, int tried) {
    return clear > OPEN_SKY * float(tried) + 2.3;
}
