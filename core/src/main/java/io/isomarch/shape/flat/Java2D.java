package io.isomarch.shape.flat;

import java.awt.Font;
import java.awt.Shape;
import java.awt.font.FontRenderContext;
import java.awt.font.TextAttribute;
import java.awt.font.TextLayout;
import java.awt.geom.AffineTransform;
import java.awt.geom.Path2D;
import java.awt.geom.PathIterator;
import java.io.ByteArrayOutputStream;
import java.util.List;
import java.util.Map;
import java.util.stream.DoubleStream;

/** The only class that needs {@code java.desktop}. It takes objects, so that its callers name none of that module's types. */
public final class Java2D {
    /** Glyphs come rounded to 1/64 of a point, so they are laid out large. */
    private static final float POINTS = 2048;

    /** The height of capitals in a font of symbols, as a share of its size. */
    private static final double USUAL_CAPITAL = 0.7;

    private Java2D() {}

    public static PlanePath path(Shape shape) {
        PathIterator segments = shape.getPathIterator(null);
        ByteArrayOutputStream verbs = new ByteArrayOutputStream();
        DoubleStream.Builder xy = DoubleStream.builder();
        double[] numbers = new double[6];
        for (; !segments.isDone(); segments.next()) {
            if (verbs.size() > 2 * PlanePath.MAX_EDGES) {
                throw PlanePath.tooManyEdges(PlanePath.MAX_EDGES);
            }
            int verb = segments.currentSegment(numbers);
            verbs.write(verb);
            for (int i = 0; i < PlanePath.numbers(verb); i++) {
                xy.add(numbers[i]);
            }
        }
        boolean evenOdd = segments.getWindingRule() == PathIterator.WIND_EVEN_ODD;
        return new PlanePath(
                verbs.toByteArray(), xy.build().toArray(), evenOdd ? PlanePath.Rule.EVEN_ODD : PlanePath.Rule.NON_ZERO);
    }

    public static PlanePath text(String string, Font chosen, double height) {
        Font font = chosen.deriveFont(Map.<TextAttribute, Object>of(
                TextAttribute.SIZE, POINTS, TextAttribute.KERNING, TextAttribute.KERNING_ON));
        FontRenderContext context = new FontRenderContext(null, true, true);
        double capital = font.canDisplay('H')
                ? -font.createGlyphVector(context, "H")
                        .getOutline()
                        .getBounds2D()
                        .getMinY()
                : 0;
        capital = capital > 0 ? capital : USUAL_CAPITAL * POINTS;
        double leading = font.getLineMetrics("H", context).getHeight();
        List<String> lines = string.replace("\t", "    ").lines().toList();
        Path2D all = new Path2D.Double(Path2D.WIND_NON_ZERO);
        for (int i = 0; i < lines.size(); i++) {
            String line = lines.get(i);
            int missing = font.canDisplayUpTo(line);
            if (missing >= 0) {
                throw new IllegalArgumentException(String.format(
                        "the font %s has no glyph for U+%04X", font.getFontName(), line.codePointAt(missing)));
            }
            if (!line.isBlank()) {
                Shape glyphs = new TextLayout(line, font, context).getOutline(null);
                AffineTransform upright = AffineTransform.getScaleInstance(height / capital, -height / capital);
                upright.translate(
                        -glyphs.getBounds2D().getCenterX(), capital / 2 + leading * (i - (lines.size() - 1) / 2.0));
                all.append(glyphs.getPathIterator(upright), false);
            }
        }
        if (all.getCurrentPoint() == null) {
            throw new IllegalArgumentException("string must have something visible in it, but is \"" + string + "\"");
        }
        return path(all);
    }
}
