# For Jython: journeys through a timetable, with the standard library and calls into Java.
import collections
import datetime
import decimal
import heapq
import itertools
import json
import re

from java.lang import Integer, NumberFormatException, Runnable, Thread
from java.util import ArrayList, Collections, Comparator, Random

Leg = collections.namedtuple("Leg", "origin destination leaves arrives fare")


def memoized(function):
    known = {}

    def wrapper(*arguments):
        if arguments not in known:
            known[arguments] = function(*arguments)
        return known[arguments]

    return wrapper


def lines(random, stations):
    for _ in xrange(1500):
        leaves = random.nextInt(1200)
        ends = [stations[random.nextInt(len(stations))] for _ in "ab"]
        yield "%s>%s %02d:%02d +%d" % (ends[0], ends[1], leaves // 60, leaves % 60, 5 + random.nextInt(90))


def parse(line):
    origin, destination, hour, minute, length = re.match(r"(\w+)>(\w+) (\d+):(\d+) \+(\d+)", line).groups()
    leaves = int(hour) * 60 + int(minute)
    return Leg(origin, destination, leaves, leaves + int(length), int(length) * 17)


stations = ["".join(pair) for pair in itertools.product("ABCDEFGH", "aeiou")]
departures = collections.defaultdict(list)
for leg in itertools.imap(parse, lines(Random(7), stations)):
    departures[leg.origin].append(leg)


@memoized
def journeys(start, time):
    best, queue = {}, [(time, start, ())]
    while queue:
        now, station, legs = heapq.heappop(queue)
        if station not in best:
            best[station] = legs
            for leg in departures[station]:
                if leg.leaves >= now:
                    heapq.heappush(queue, (leg.arrives, leg.destination, legs + (leg,)))
    return best


for start, goal in zip(stations[::8], stations[3::8]):
    legs = journeys(start, 480)[goal]
    fare = decimal.Decimal(sum(leg.fare for leg in legs)) / 100
    arrival = datetime.datetime(1999, 12, 31) + datetime.timedelta(minutes=legs[-1].arrives)
    print json.dumps({"via": [leg.origin for leg in legs], "fare": str(fare), "at": arrival.isoformat()}, sort_keys=True)


class Busiest(Comparator):
    def compare(self, first, second):
        return cmp(len(departures[second]), len(departures[first]))


class Report(Runnable):
    def run(self):
        ranked = ArrayList(stations)
        Collections.sort(ranked, Busiest())
        print ranked.subList(0, 5), 3 ** 90


reporter = Thread(Report())
reporter.start()
reporter.join()
try:
    Integer.parseInt("platform nine")
except NumberFormatException as error:
    print error.message
