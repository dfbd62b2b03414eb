# For JRuby: an election by ranked ballots, with modules, blocks, methods made at run time and calls into Java.
require 'java'

Ballot = Struct.new(:ranking) do
  def choice(standing)
    ranking.find { |name| standing.include?(name) }
  end
end

class Count
  include Enumerable

  def initialize(ballots, standing)
    @votes = ballots.group_by { |ballot| ballot.choice(standing) }.transform_values(&:size)
  end

  def each(&block)
    @votes.sort.each(&block)
  end

  { winner: :max_by, loser: :min_by }.each do |name, finder|
    define_method(name) { send(finder) { |_, votes| votes }.first }
  end
end

random = java.util.Random.new(13)
standing = %w[ash birch cedar elm fir]
ballots = Array.new(2000) { Ballot.new(standing.sort_by { |name| random.next_int(100) - name.size }) }
until standing.one?
  count = Count.new(ballots, standing)
  puts count.map { |name, votes| format('%-6s%5.1f%%', name, Rational(votes * 100, ballots.size)) }.join(' ')
  standing -= [count.loser]
end
puts "#{standing.first.gsub(/[aeiou]/) { |vowel| vowel.upcase }} #{(1..25).inject(:*)}"
p (1..Float::INFINITY).lazy.map { |n| n * n }.select(&:odd?).first(5)

begin
  java.lang.Integer.parse_int('spoilt')
rescue java.lang.NumberFormatException => error
  puts error.message
end
