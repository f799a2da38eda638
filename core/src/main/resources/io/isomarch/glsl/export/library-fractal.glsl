// ${_}Estimate(p) is the one to draw with: it is sharper near a fractal, where it is an estimate and no proven bound.
