;; For Clojure: a lending library and its puzzles, with macros, protocols, transactions and calls into Java.
(ns library
  (:require [clojure.set :as set] [clojure.string :as string] [clojure.pprint :refer [pprint]])
  (:import [java.time LocalDate] [java.util Random TreeSet Comparator]))

(defprotocol Lendable
  (days-allowed [item]))

(defrecord Book [title pages] Lendable (days-allowed [_] (+ 14 (quot pages 100))))
(defrecord Film [title] Lendable (days-allowed [_] 3))

(defmulti fine (fn [item _] (class item)))
(defmethod fine Book [_ late] (* late 1/4))
(defmethod fine Film [_ late] (* late late 3/2))

(defmacro reporting [& body]
  `(try ~@body (catch Exception error# (println (.getMessage error#) (ex-data error#)))))

(def ^Random random (Random. 11))
(def items (vec (for [n (range 400)]
                  (if (odd? n) (->Book (str "book-" n) (.nextInt random 900)) (->Film (str "film-" n))))))
(def shelf (ref (set items)))
(def loans (ref {}))

(defn lend! [reader item]
  (dosync
   (when-not (@shelf item) (throw (ex-info "Already lent" {:title (:title item)})))
   (alter shelf disj item)
   (alter loans update reader (fnil conj #{}) item)))

(run! deref (mapv (fn [reader] (future (doseq [item (take-nth 7 (drop reader items))] (lend! reader item)))) (range 4)))
(reporting (lend! 9 (first items)))
(pprint (into (sorted-map)
              (for [[reader lent] @loans]
                [reader {:items (count lent)
                         :fines (transduce (map #(fine % (max 0 (- 18 (days-allowed %))))) + lent)
                         :due (str (.plusDays (LocalDate/of 2001 2 20) (apply max (map days-allowed lent))))}])))
(println (count (set/intersection @shelf (set (take 70 items)))))

(defn queens [size row]
  (if (zero? row)
    [[]]
    (for [placed (queens size (dec row))
          column (range size)
          :when (not-any? (fn [[distance other]] (#{0 (inc distance)} (abs (- column other))))
                          (map-indexed vector (rseq placed)))]
      (conj placed column))))

(println (count (queens 7 7)) (nth (map first (iterate (fn [[a b]] [b (+' a b)]) [0 1])) 300))
(println (string/join " " (doto (TreeSet. ^Comparator (reify Comparator (compare [_ a b] (compare (count a) (count b)))))
                            (.addAll (re-seq #"\w+" "a reader returned seven overdue books")))))
(println (eval '(let [{:keys [x y] :or {y 2}} {:x 40}] (format "%05d" (+ x y)))))
(shutdown-agents)
