// For Groovy: invoices, with transformations, traits, builders, templates and changes to classes at run time.
import groovy.json.JsonOutput
import groovy.text.SimpleTemplateEngine
import groovy.transform.Canonical
import groovy.transform.CompileStatic
import groovy.transform.Memoized
import groovy.xml.MarkupBuilder

trait Taxed {
    abstract BigDecimal getNet()

    BigDecimal getGross() { (net * 1.19).setScale(2, BigDecimal.ROUND_HALF_UP) }
}

@Canonical
class Line implements Taxed {
    String customer
    int quantity
    BigDecimal price

    BigDecimal getNet() { quantity * price }
}

class Query {
    List<Line> lines

    def methodMissing(String name, arguments) {
        def property = (name - 'findBy').toLowerCase()
        lines.findAll { it."$property" == arguments[0] }
    }
}

@CompileStatic
class Change {
    @Memoized
    static long ways(int amount, List<Integer> coins) {
        if (amount == 0) return 1
        amount < 0 || !coins ? 0L : ways(amount - coins.head(), coins) + ways(amount, coins.tail())
    }
}

def random = new Random(3)
def customers = ['north', 'east', 'south', 'west']
def lines = (1..2000).collect { new Line(customers[random.nextInt(4)], 1 + random.nextInt(9), random.nextInt(5000) / 100) }
def totals = lines.groupBy { it.customer }.collectEntries { name, own -> [name, own*.gross.sum()] }.sort()
println JsonOutput.toJson(totals)
println new Query(lines: lines).findByQuantity(9).max { it.price }

def xml = new StringWriter()
new MarkupBuilder(xml).invoices { totals.each { name, sum -> invoice(to: name, sum) } }
println xml
println new XmlSlurper().parseText("$xml").invoice.findAll { it.@to =~ /th$/ }*.text()

BigDecimal.metaClass.getEuros = { -> String.format('%,.2f EUR', delegate) }
print new SimpleTemplateEngine().createTemplate('<% totals.each { %>$it.key owes $it.value.euros\n<% } %>').make(totals: totals)
println Change.ways(100, [50, 20, 10, 5, 2, 1])

try {
    assert lines[0].quantity * 2 == lines.size()
} catch (AssertionError failure) {
    println failure.message
}
