package bench;

/** Arithmetic on small immutable vectors, most of which never leave the method that makes them. */
final class RayTracer implements Workload {
    private record Vector(double x, double y, double z) {
        Vector plus(Vector other) {
            return new Vector(x + other.x, y + other.y, z + other.z);
        }

        Vector minus(Vector other) {
            return new Vector(x - other.x, y - other.y, z - other.z);
        }

        Vector times(double factor) {
            return new Vector(x * factor, y * factor, z * factor);
        }

        double dot(Vector other) {
            return x * other.x + y * other.y + z * other.z;
        }

        Vector unit() {
            return times(1 / Math.sqrt(dot(this)));
        }
    }

    private interface Shape {
        /** Negative or NaN for a miss. */
        double distance(Vector origin, Vector direction);

        Vector normal(Vector point);
    }

    private record Sphere(Vector centre, double radius) implements Shape {
        @Override
        public double distance(Vector origin, Vector direction) {
            Vector offset = centre.minus(origin);
            double along = offset.dot(direction);
            double square = along * along - offset.dot(offset) + radius * radius;
            return square < 0 ? -1 : along - Math.sqrt(square);
        }

        @Override
        public Vector normal(Vector point) {
            return point.minus(centre).unit();
        }
    }

    private record Plane(Vector up, double level) implements Shape {
        @Override
        public double distance(Vector origin, Vector direction) {
            return (level - origin.dot(up)) / direction.dot(up);
        }

        @Override
        public Vector normal(Vector point) {
            return up;
        }
    }

    private static final int SIZE = 400;

    private final Vector light = new Vector(-1, 2, -1).unit();
    private final Shape[] scene = new Shape[13];

    RayTracer() {
        for (int index = 0; index < 12; index++) {
            scene[index] = new Sphere(new Vector(index % 4 * 2.2 - 3.3, index / 4 * 2.1 - 2, 7 + index % 3), 1);
        }
        scene[12] = new Plane(new Vector(0, 1, 0), -3);
    }

    @Override
    public long run() {
        long sum = 0;
        for (int y = 0; y < SIZE; y++) {
            for (int x = 0; x < SIZE; x++) {
                Vector direction = new Vector(x - SIZE / 2.0, SIZE / 2.0 - y, SIZE * 0.8).unit();
                sum += (int) (255 * trace(new Vector(0, 0, 0), direction, 4));
            }
        }
        return sum;
    }

    private double trace(Vector origin, Vector direction, int bounces) {
        Shape nearest = null;
        double least = 1e9;
        for (Shape shape : scene) {
            double distance = shape.distance(origin, direction);
            if (distance > 1e-6 && distance < least) {
                least = distance;
                nearest = shape;
            }
        }
        if (nearest == null || bounces == 0) {
            return 0.1;
        }
        Vector point = origin.plus(direction.times(least));
        Vector normal = nearest.normal(point);
        Vector reflected = direction.minus(normal.times(2 * normal.dot(direction)));
        return 0.6 * Math.max(0, normal.dot(light)) + 0.4 * trace(point, reflected, bounces - 1);
    }
}
