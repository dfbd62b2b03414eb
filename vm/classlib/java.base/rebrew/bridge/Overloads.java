package rebrew.bridge;

import java.lang.reflect.Executable;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;

/** The methods or constructors of one name. The one whose parameters take the arguments at least cost is called. */
final class Overloads {
    private final String name;
    private final Callee[] callees;

    Overloads(String name, List<Executable> executables) {
        this.name = name;
        callees = new Callee[executables.size()];
        for (int index = 0; index < callees.length; index++) {
            callees[index] = new Callee(executables.get(index));
        }
    }

    /** Only the one with these parameters, written as in "int, java.lang.String" or "int,String". */
    Overloads withSignature(String signature) {
        String wanted = signature.replace(" ", "").replace("...", "[]");
        List<Executable> matches = new ArrayList<>(1);
        for (Callee callee : callees) {
            if (wanted.equals(callee.signature(true)) || wanted.equals(callee.signature(false))) {
                matches.add(callee.executable);
            }
        }
        if (matches.isEmpty()) {
            throw new Misuse("There is no " + name + "(" + signature + "). " + choices());
        }
        return new Overloads(name, matches);
    }

    Callee choose(Object[] arguments, boolean isLenient) {
        Callee best = null;
        Callee rival = null;
        int leastCost = Target.IMPOSSIBLE;
        for (Callee callee : callees) {
            int cost = callee.cost(arguments, isLenient);
            if (cost < leastCost || cost == leastCost && best != null && callee.isAsSpecificAs(best)) {
                rival = cost < leastCost || rival == null || callee.isAsSpecificAs(rival) ? null : rival;
                best = callee;
                leastCost = cost;
            } else if (cost == leastCost && best != null && !best.isAsSpecificAs(callee)) {
                rival = callee;
            }
        }
        if (best == null) {
            throw new Misuse(name + " cannot take " + describe(arguments) + ". " + choices());
        }
        if (rival != null) {
            throw new Misuse(name + " is ambiguous for " + describe(arguments) + ": name one of ("
                    + best.signature(false) + ") and (" + rival.signature(false) + "), as in object[\"method(int)\"].");
        }
        return best;
    }

    private static String describe(Object[] arguments) {
        StringJoiner kinds = new StringJoiner(", ", "(", ")");
        for (Object argument : arguments) {
            kinds.add(Target.describe(argument));
        }
        return kinds.toString();
    }

    private String choices() {
        StringJoiner choices = new StringJoiner(" or ", "It takes ", ".").setEmptyValue("It has no public form.");
        for (Callee callee : callees) {
            choices.add("(" + callee.signature(false) + ")");
        }
        return choices.toString();
    }
}
