import java.applet.Applet;
import java.awt.TextArea;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Random;
import java.util.stream.IntStream;

/** Makes random edits to a showing List and TextArea, and to plain models of them, and says whether they agree. */
public class Lists extends Applet {
    private final Random random = new Random(1);

    @Override
    public void start() {
        System.out.println("single " + editList(false) + ", multiple " + editList(true) + ", text " + editText());
    }

    private boolean editList(boolean multiple) {
        java.awt.List list = (java.awt.List) add(new java.awt.List(4, multiple));
        validate();
        ArrayList<Boolean> model = new ArrayList<>();
        for (int step = 0; step < 500; step++) {
            int row = random.nextInt(model.size() + 1);
            int action = row == model.size() ? 0 : random.nextInt(6);
            if (action <= 1) {
                list.add("item " + step, row);
                model.add(row, false);
            } else if (action == 2) {
                list.remove(row);
                model.remove(row);
            } else if (action == 3) {
                list.deselect(row);
                model.set(row, false);
            } else {
                list.select(row);
                model.replaceAll(selected -> selected && multiple);
                model.set(row, true);
            }
            int[] expected = IntStream.range(0, model.size()).filter(model::get).toArray();
            if (!Arrays.equals(list.getSelectedIndexes(), expected)) {
                return false;
            }
        }
        return list.isDisplayable();
    }

    private boolean editText() {
        TextArea area = new TextArea("start");
        StringBuilder model = new StringBuilder("start");
        for (int step = 0; step < 300; step++) {
            if (step % 100 == 10) {
                add(area);
                validate();
            } else if (step % 100 == 90) {
                remove(area);
            }
            int start = random.nextInt(model.length() + 1);
            int end = Math.min(start + random.nextInt(4), model.length());
            area.replaceRange("r" + step, start, end);
            area.insert("i", start);
            area.append("line " + step + "\n");
            model.replace(start, end, "r" + step).insert(start, "i").append("line " + step + "\n");
        }
        return area.getText().contentEquals(model);
    }
}
