// For Scala's compiler and library: derivatives by pattern matching, with implicits and collections.
object Algebra {
  sealed trait Term {
    def +(other: Term): Term = Sum(this, other)
    def *(other: Term): Term = Product(this, other)
  }
  case class Number(value: BigInt) extends Term
  case object X extends Term
  case class Sum(left: Term, right: Term) extends Term
  case class Product(left: Term, right: Term) extends Term

  def derivative(term: Term): Term = term match {
    case Number(_) => Number(0)
    case X => Number(1)
    case Sum(left, right) => derivative(left) + derivative(right)
    case Product(left, right) => derivative(left) * right + left * derivative(right)
  }

  def coefficients(term: Term): Map[Int, BigInt] = {
    val parts: Seq[(Int, BigInt)] = term match {
      case Number(value) => Seq(0 -> value)
      case X => Seq(1 -> BigInt(1))
      case Sum(left, right) => coefficients(left).toSeq ++ coefficients(right)
      case Product(left, right) =>
        for ((p, a) <- coefficients(left).toSeq; (q, b) <- coefficients(right)) yield (p + q, a * b)
    }
    parts.groupBy(_._1).map { case (power, same) => power -> same.map(_._2).sum }.filter(_._2 != 0)
  }

  implicit class Shown(term: Term) {
    def shown: String = coefficients(term).toSeq.sortBy(-_._1).map { case (p, a) => s"${a}x^$p" }.mkString(" + ")
  }

  def main(args: Array[String]): Unit = {
    val polynomial = (1 to 6).map(n => X + Number(n)).reduce(_ * _)
    Stream.iterate(polynomial)(derivative).take(4).foreach(term => println(term.shown))
  }
}
