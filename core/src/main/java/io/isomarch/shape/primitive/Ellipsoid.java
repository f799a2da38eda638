package io.isomarch.shape.primitive;

import io.isomarch.expr.Loop;
import io.isomarch.expr.Scalar;
import io.isomarch.expr.Vec3;
import io.isomarch.expr.graph.Checks;
import io.isomarch.expr.graph.Far;
import io.isomarch.expr.graph.Term;
import io.isomarch.expr.graph.Terms;
import io.isomarch.shape.node.Node;
import io.isomarch.shape.node.Probe;
import io.isomarch.shape.node.Sample;
import io.isomarch.shape.node.Surface;

/**
 * Exact. The nearest point is {@code a²p/(s + a² − least²)} for the one s > 0 that puts it on the surface. Newton's
 * method on the reciprocal of that point's norm rises to s without overshooting, once it is below it.
 */
public record Ellipsoid() implements Boxlike {
    /** Only the foci need more than a few. Mesa writes out a loop of up to 32, and its software then runs them all. */
    private static final int MAX_ROUNDS = 40;

    public static Node of(Scalar rx, Scalar ry, Scalar rz) {
        return Node.of(
                new Ellipsoid(), Checks.positive("rx", rx), Checks.positive("ry", ry), Checks.positive("rz", rz));
    }

    @Override
    public Scalar field(Node node, Vec3 p) {
        return distance(node, p, Scalar.of(Far.ENDLESS));
    }

    @Override
    public Sample sample(Node node, Probe at) {
        return Sample.unit(distance(node, at.point(), at.level().add(at.horizon())), Surface.BARE);
    }

    /** Past the horizon, a lower bound. */
    private static Scalar distance(Node node, Vec3 p, Scalar horizon) {
        // In units of the longest radius, and off the planes of symmetry, where s would be 0.
        Scalar unit = node.vector(0).maxComponent().max(1e-15);
        Vec3 radii = node.vector(0).div(unit).max(1e-6);
        Vec3 q = p.div(unit).abs().clamp(1e-10, 1e15);
        Vec3 excess = radii.sub(radii.minComponent()).mul(radii.add(radii.minComponent()));
        Vec3 weighted = q.mul(radii);

        Vec3 scaled = p.div(radii.mul(unit));
        Scalar bound = scaled.length().sub(1).mul(radii.minComponent());
        if (((Term) horizon).is(0)) {
            return bound.mul(unit);
        }
        Scalar lowest =
                weighted.sub(excess).maxComponent().max(weighted.length().sub(excess.maxComponent()));

        // On the surface s is least², so most points need one round.
        Loop loop = Loop.times(MAX_ROUNDS);
        Loop.Variable<Scalar> s = loop.variable(lowest.max(radii.minComponent().square()));
        Vec3 inverse = Vec3.all(Terms.ONE).div(excess.add(s.get()));
        Vec3 foot = weighted.mul(inverse);
        Scalar error = foot.length().sub(1);
        s.set(s.get()
                .add(error.mul(foot.dot(foot)).div(foot.square().dot(inverse)))
                .max(lowest));
        loop.stopAfter(error.abs().lessThan(1e-4).or(bound.mul(unit).greaterThan(horizon)));
        loop.end();

        // The height above the tangent plane with this normal, which an error in the normal hardly changes.
        Vec3 normal = q.div(excess.add(s.get())).normalize();
        Scalar height = normal.dot(q).sub(normal.mul(radii).length());
        // The same, as a multiple of the implicit function, which stays precise on the ground of a planet.
        Scalar implicit = scaled.dot(scaled).sub(1);
        Scalar rise = q.mul(2).sub(normal.mul(height)).dot(normal.div(radii.square()));
        return implicit.abs()
                .lessThan(1e-3)
                .select(implicit.div(rise), bound.greaterThan(0).select(height.max(bound), height))
                .mul(unit);
    }

    @Override
    public int weight() {
        return 5;
    }
}
