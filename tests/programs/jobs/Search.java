import java.io.IOException;
import java.nio.file.Files;
import java.util.Random;
import java.util.StringJoiner;
import org.apache.lucene.analysis.Analyzer;
import org.apache.lucene.analysis.en.EnglishAnalyzer;
import org.apache.lucene.document.Document;
import org.apache.lucene.document.Field;
import org.apache.lucene.document.IntPoint;
import org.apache.lucene.document.StringField;
import org.apache.lucene.document.TextField;
import org.apache.lucene.index.DirectoryReader;
import org.apache.lucene.index.IndexWriter;
import org.apache.lucene.index.IndexWriterConfig;
import org.apache.lucene.index.Term;
import org.apache.lucene.queryparser.classic.QueryParser;
import org.apache.lucene.search.IndexSearcher;
import org.apache.lucene.search.Query;
import org.apache.lucene.search.ScoreDoc;
import org.apache.lucene.store.Directory;
import org.apache.lucene.store.FSDirectory;

/** For Lucene: indexes documents in files, merges the segments, and searches them. */
public final class Search {
    private static final String[] WORDS = ("the brewers were roasting green beans while kettles boiled and a careful "
            + "taster compared bitter sweeter darkest blends from mountain farms harbour merchants")
                                                  .split(" ");

    private Search() {}

    public static void main(String[] args) throws Exception {
        try (Analyzer analyzer = new EnglishAnalyzer();
                Directory folder = FSDirectory.open(Files.createTempDirectory("index"))) {
            try (IndexWriter writer =
                            new IndexWriter(folder, new IndexWriterConfig(analyzer).setMaxBufferedDocs(900))) {
                Random random = new Random(2);
                for (int number = 0; number < 3000; number++) {
                    writer.addDocument(document(number, random));
                }
                writer.deleteDocuments(new Term("name", "note 17"));
                writer.forceMerge(1);
            }
            try (DirectoryReader reader = DirectoryReader.open(folder)) {
                IndexSearcher searcher = new IndexSearcher(reader);
                for (String query : "merchant;+farm -kettle;\"green bean\"~1;tastor~;harb* OR darkest^3".split(";")) {
                    print(searcher, new QueryParser("text", analyzer).parse(query));
                }
                print(searcher, IntPoint.newRangeQuery("year", 1950, 1952));
            }
        }
    }

    private static Document document(int number, Random random) {
        StringJoiner text = new StringJoiner(" ");
        for (int count = 5 + random.nextInt(60); count > 0; count--) {
            text.add(WORDS[random.nextInt(1 + random.nextInt(WORDS.length))]);
        }
        Document document = new Document();
        document.add(new StringField("name", "note " + number, Field.Store.YES));
        document.add(new TextField("text", text.toString(), Field.Store.YES));
        document.add(new IntPoint("year", 1900 + random.nextInt(100)));
        return document;
    }

    private static void print(IndexSearcher searcher, Query query) throws IOException {
        System.out.println(query + ": " + searcher.count(query));
        for (ScoreDoc hit : searcher.search(query, 3).scoreDocs) {
            System.out.println("  " + searcher.doc(hit.doc).get("name") + " " + hit.score);
        }
    }
}
