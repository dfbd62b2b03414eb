import java.math.BigDecimal;
import java.nio.file.Files;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.LocalDate;
import java.util.Random;
import java.util.StringJoiner;

/** For H2: fills a database file, opens it again, and reports from it. */
public final class Ledger {
    private Ledger() {}

    public static void main(String[] args) throws Exception {
        String address = "jdbc:h2:" + Files.createTempDirectory("ledger").resolve("books");
        try (Connection database = DriverManager.getConnection(address)) {
            fill(database);
        }
        try (Connection database = DriverManager.getConnection(address); Statement sql = database.createStatement()) {
            print(sql,
                    "SELECT region, COUNT(*), SUM(amount), MEDIAN(amount) FROM entry JOIN account ON account = id "
                            + "GROUP BY region ORDER BY region");
            print(sql,
                    "SELECT account, SUM(amount) total, RANK() OVER (ORDER BY SUM(amount) DESC) FROM entry "
                            + "WHERE booked >= DATE '2020-06-01' GROUP BY account ORDER BY total DESC LIMIT 5");
            print(sql,
                    "WITH RECURSIVE chain(id, depth) AS (SELECT 199, 0 UNION ALL SELECT parent, depth + 1 "
                            + "FROM account JOIN chain ON account.id = chain.id WHERE parent > 0) SELECT * FROM chain");
            database.setAutoCommit(false);
            System.out.println(sql.executeUpdate("DELETE FROM entry WHERE REGEXP_LIKE(memo, '7$')"));
            database.rollback();
            print(sql, "SELECT COUNT(*), FORMATDATETIME(MAX(booked), 'd MMMM yyyy') FROM entry");
            try {
                sql.execute("INSERT INTO entry VALUES (999, 1, CURRENT_DATE, 'nobody')");
            } catch (SQLException refusal) {
                System.out.println(refusal.getSQLState() + " " + refusal.getMessage());
            }
        }
    }

    private static void fill(Connection database) throws SQLException {
        try (Statement sql = database.createStatement()) {
            sql.execute("CREATE TABLE account(id INT PRIMARY KEY, parent INT, region VARCHAR) "
                    + "AS SELECT X, X / 2, 'region ' || MOD(X, 5) FROM SYSTEM_RANGE(0, 199)");
            sql.execute("CREATE TABLE entry(account INT REFERENCES account, amount DECIMAL(12, 2), booked DATE, "
                    + "memo VARCHAR)");
            sql.execute("CREATE INDEX ON entry(booked)");
        }
        Random random = new Random(1);
        database.setAutoCommit(false);
        try (PreparedStatement insert = database.prepareStatement("INSERT INTO entry VALUES (?, ?, ?, ?)")) {
            for (int row = 0; row < 10_000; row++) {
                insert.setInt(1, random.nextInt(200));
                insert.setBigDecimal(2, BigDecimal.valueOf(random.nextInt(200_000) - 90_000, 2));
                insert.setObject(3, LocalDate.of(2020, 1, 1).plusDays(random.nextInt(366)));
                insert.setString(4, "entry " + row);
                insert.addBatch();
            }
            insert.executeBatch();
        }
        database.commit();
    }

    private static void print(Statement sql, String query) throws SQLException {
        try (ResultSet rows = sql.executeQuery(query)) {
            while (rows.next()) {
                StringJoiner line = new StringJoiner(" | ");
                for (int column = 1; column <= rows.getMetaData().getColumnCount(); column++) {
                    line.add(rows.getString(column));
                }
                System.out.println(line);
            }
        }
    }
}
