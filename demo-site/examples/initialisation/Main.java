// Run this and open Classes. A class is initialised only on its first active use.
public class Main {
    static class Animal {
        static final int LEGS = 4;

        static {
            System.out.println("  Animal is initialised");
        }
    }

    static class Cat extends Animal {
        static {
            System.out.println("  Cat is initialised");
        }
    }

    static class Unicorn {
        static {
            System.out.println("  Unicorn is initialised");
        }
    }

    public static void main(String[] args) {
        System.out.println("A constant needs no class at all: " + Animal.LEGS);
        System.out.println("An array only loads its class: " + new Unicorn[3].length);
        System.out.println("An instance initialises it, and its superclass first:");
        new Cat();
    }
}
