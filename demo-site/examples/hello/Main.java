import java.util.List;

public class Main {
    record Planet(String name, double distance) {
        // Kepler's third law, with the distance in astronomical units.
        double year() {
            return Math.sqrt(distance * distance * distance);
        }
    }

    public static void main(String[] args) {
        System.out.println("Hello from a JVM in your browser!");

        Planet venus = new Planet("Venus", 0.723);
        Planet mars = new Planet("Mars", 1.524);
        Planet neptune = new Planet("Neptune", 30.07);
        for (Planet planet : List.of(venus, mars, neptune)) {
            long days = Math.round(planet.year() * 365.25);
            System.out.println("A year on " + planet.name() + " is " + days + " days.");
        }
    }
}
