import com.google.gson.FieldNamingPolicy;
import com.google.gson.Gson;
import com.google.gson.GsonBuilder;
import com.google.gson.JsonParseException;
import com.google.gson.JsonParser;
import com.google.gson.annotations.SerializedName;
import com.google.gson.reflect.TypeToken;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Date;
import java.util.List;
import java.util.Map;
import java.util.Random;

/** For Gson: writes a catalogue of objects as JSON, and reads it back. */
public final class Catalogue {
    enum Kind { @SerializedName("long-player") ALBUM, SINGLE }

    record Track(String title, double minutes) {}

    /** With no constructor that Gson can call, it is made through sun.misc.Unsafe. */
    static final class Release<Extra> {
        final long catalogueNumber;
        final Kind kind;
        final Date issuedOn;
        final BigDecimal price;
        final List<Track> tracks = new ArrayList<>();
        Extra extra;
        transient int plays = 5;

        Release(Random random) {
            catalogueNumber = random.nextLong();
            kind = Kind.values()[random.nextInt(2)];
            issuedOn = new Date(random.nextInt(20_000) * 86_400_000L);
            price = BigDecimal.valueOf(random.nextInt(3000), 2);
            for (int track = random.nextInt(8); track >= 0; track--) {
                tracks.add(new Track("<\"\u00c9tude\" " + track + ">", random.nextInt(4000) / 600.0));
            }
        }
    }

    private Catalogue() {}

    public static void main(String[] args) {
        Random random = new Random(6);
        List<Release<Map<String, int[]>>> releases = new ArrayList<>();
        for (int count = 0; count < 3000; count++) {
            releases.add(new Release<>(random));
            releases.get(count).extra = Map.of("charts", random.ints(3, 1, 100).toArray());
        }
        Gson gson = new GsonBuilder()
                            .setFieldNamingPolicy(FieldNamingPolicy.LOWER_CASE_WITH_DASHES)
                            .setDateFormat("EEE, d MMM yyyy")
                            .create();
        var type = new TypeToken<List<Release<Map<String, int[]>>>>() {};
        String json = gson.toJson(releases, type.getType());
        var copy = gson.fromJson(json, type);
        System.out.println(
                json.length() + " " + json.hashCode() + " " + json.equals(gson.toJson(copy, type.getType())));
        System.out.println(copy.get(7).tracks + " " + copy.get(7).plays);
        System.out.println(gson.newBuilder().setPrettyPrinting().create().toJson(
                JsonParser.parseString(json).getAsJsonArray().get(2999)));
        try {
            gson.fromJson("[{\"tracks\": [{\"minutes\": []}]}]", type);
        } catch (JsonParseException refusal) {
            System.out.println(refusal.getMessage());
        }
    }
}
