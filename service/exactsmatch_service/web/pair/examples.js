// The pairs that the page offers, by their names in an address.

export const EXAMPLES = {
  english: {
    title: "English AMR",
    pred: `(m / melt-01
   :ARG1 (i / snow)
   :location (l / lake
      :name (n / name :op1 "Lake" :op2 "Ladoga")))`,
    gold: `# ::snt The ice on Lake Ladoga did not melt.
(m / melt-01 :polarity -
   :ARG1 (i / ice
      :location (l / lake
         :name (n / name :op1 "Lake" :op2 "Ladoga"))))`,
  },
  chinese: {
    title: "Chinese AMR",
    pred: `(x4 / 喝-01
   :arg0() (x1 / 猫)
   :arg1() (x5 / 水
      :location() (x3 / 院子)))`,
    gold: `# ::snt 猫 在 院子 喝 水
(x4 / 喝-01
   :arg0() (x1 / 猫)
   :arg1() (x5 / 水)
   :location(x2/在) (x3 / 院子))`,
  },
  umr: {
    title: "UMR",
    pred: `# :: snt1
Words: Bo sold plums .
# sentence level graph:
(s1s / sell-01
   :ARG0 (s1p / person :name (s1n / name :op1 "Bo"))
   :ARG1 (s1p2 / plum))
# alignment:
s1s: 2-2
s1p: 1-1
s1p2: 3-3
# document level annotation:
(s1s0 / sentence :modal ((author :full-affirmative s1s)))

# :: snt2
Words: He left .
# sentence level graph:
(s2l / leave-11 :ARG0 (s2p / person))
# alignment:
s2l: 2-2
s2p: 1-1
# document level annotation:
(s2s0 / sentence
   :temporal ((s1s :before s2l))
   :coref ((s1p :same-entity s2p)))`,
    gold: `# :: snt1
Words: Bo sold plums .
# sentence level graph:
(s1s / sell-01
   :ARG0 (s1p / person :name (s1n / name :op1 "Bo"))
   :ARG1 (s1p2 / plum :refer-number plural))
# alignment:
s1s: 2-2
s1p: 1-1
s1p2: 3-3
# document level annotation:
(s1s0 / sentence :modal ((author :full-affirmative s1s)))

# :: snt2
Words: He left .
# sentence level graph:
(s2l / leave-11 :ARG0 (s2p / person))
# alignment:
s2l: 2-2
s2p: 1-1
# document level annotation:
(s2s0 / sentence
   :temporal ((s1s :after s2l))
   :coref ((s1p :same-entity s2p)))`,
  },
  document: {
    title: "DocAMR",
    options: { metrics: ["docsmatch"] },
    pred: `# ::id pond
# ::snt An otter dives. A heron dives. The otter eats.
(d / document
   :snt1 (s1.d / dive-01
      :ARG0 (s1.h / heron))
   :snt2 (s2.d / dive-01
      :ARG0 (s2.o / otter
         :coref-of (e / coref-entity)))
   :snt3 (s3.e / eat-01
      :ARG0 (s3.o / otter
         :coref-of e)))`,
    gold: `# ::id pond
# ::snt An otter dives. A heron dives. The otter eats.
(d / document
   :snt1 (s1.d / dive-01
      :ARG0 (s1.o / otter
         :coref-of (e / coref-entity)))
   :snt2 (s2.d / dive-01
      :ARG0 (s2.h / heron))
   :snt3 (s3.e / eat-01
      :ARG0 (s3.o / otter
         :coref-of e)))`,
  },
  clauses: {
    title: "DRS clauses",
    pred: `b1 REF x1
b1 cat "n.01" x1
b1 NEGATION b2
b2 REF e1
b2 sleep "v.01" e1
b1 Agent e1 x1
b1 REF e1`,
    gold: `% The cat did not sleep.
b1 REF x1
b1 cat "n.01" x1
b1 NEGATION b2
b2 REF e1
b2 sleep "v.01" e1
b2 Agent e1 x1`,
  },
  sbn: {
    title: "SBN",
    pred: `cat.n.01 sleep.v.01 Agent -1 Time +1 time.n.08 TPR now`,
    gold: `The cat did not sleep.\tcat.n.01 NEGATION <1 sleep.v.01 Agent -1 Time +1 time.n.08 TPR now`,
  },
  ucca: {
    title: "UCCA",
    pred: `{"framework": "ucca", "input": "Otters dive and eat", "tops": [6],
 "nodes": [
  {"id": 0, "anchors": [{"from": 0, "to": 6}]},
  {"id": 1, "anchors": [{"from": 7, "to": 11}]},
  {"id": 2, "anchors": [{"from": 12, "to": 15}]},
  {"id": 3, "anchors": [{"from": 16, "to": 19}]},
  {"id": 4},
  {"id": 5},
  {"id": 6}],
 "edges": [
  {"source": 6, "target": 4, "label": "H"},
  {"source": 6, "target": 2, "label": "L"},
  {"source": 6, "target": 5, "label": "H"},
  {"source": 4, "target": 0, "label": "A"},
  {"source": 4, "target": 1, "label": "P"},
  {"source": 5, "target": 3, "label": "S"}]}`,
    gold: `{"framework": "ucca", "input": "Otters dive and eat", "tops": [6],
 "nodes": [
  {"id": 0, "anchors": [{"from": 0, "to": 6}]},
  {"id": 1, "anchors": [{"from": 7, "to": 11}]},
  {"id": 2, "anchors": [{"from": 12, "to": 15}]},
  {"id": 3, "anchors": [{"from": 16, "to": 19}]},
  {"id": 4},
  {"id": 5},
  {"id": 6}],
 "edges": [
  {"source": 6, "target": 4, "label": "H"},
  {"source": 6, "target": 2, "label": "L"},
  {"source": 6, "target": 5, "label": "H"},
  {"source": 4, "target": 0, "label": "A"},
  {"source": 4, "target": 1, "label": "P"},
  {"source": 5, "target": 3, "label": "P"},
  {"source": 5, "target": 0, "label": "A", "attributes": ["remote"], "values": [true]}]}`,
  },
  dm: {
    title: "DM",
    pred: `{"framework": "dm", "input": "Otters eat fish", "tops": [1],
 "nodes": [
  {"id": 0, "label": "otter", "anchors": [{"from": 0, "to": 6}], "properties": ["pos"], "values": ["NNS"]},
  {"id": 1, "label": "eat", "anchors": [{"from": 7, "to": 10}], "properties": ["pos"], "values": ["VBP"]},
  {"id": 2, "label": "fish", "anchors": [{"from": 11, "to": 15}], "properties": ["pos"], "values": ["VB"]}],
 "edges": [
  {"source": 1, "target": 0, "label": "ARG1"},
  {"source": 1, "target": 2, "label": "ARG3"}]}`,
    gold: `{"framework": "dm", "input": "Otters eat fish", "tops": [1],
 "nodes": [
  {"id": 0, "label": "otter", "anchors": [{"from": 0, "to": 6}], "properties": ["pos"], "values": ["NNS"]},
  {"id": 1, "label": "eat", "anchors": [{"from": 7, "to": 10}], "properties": ["pos"], "values": ["VBP"]},
  {"id": 2, "label": "fish", "anchors": [{"from": 11, "to": 15}], "properties": ["pos"], "values": ["NN"]}],
 "edges": [
  {"source": 1, "target": 0, "label": "ARG1"},
  {"source": 1, "target": 2, "label": "ARG2"}]}`,
  },
  ptg: {
    title: "PTG",
    pred: `{"framework": "ptg", "input": "Otters dive", "tops": [0],
 "nodes": [
  {"id": 0},
  {"id": 1, "label": "dive", "anchors": [{"from": 7, "to": 11}], "properties": ["sempos"], "values": ["v"]},
  {"id": 2, "label": "otter", "anchors": [{"from": 0, "to": 6}]}],
 "edges": [
  {"source": 0, "target": 1, "label": "PRED"},
  {"source": 1, "target": 2, "label": "PAT"}]}`,
    gold: `{"framework": "ptg", "input": "Otters dive", "tops": [0],
 "nodes": [
  {"id": 0},
  {"id": 1, "label": "dive", "anchors": [{"from": 7, "to": 11}], "properties": ["sempos"], "values": ["v"]},
  {"id": 2, "label": "otter", "anchors": [{"from": 0, "to": 6}]}],
 "edges": [
  {"source": 0, "target": 1, "label": "PRED"},
  {"source": 1, "target": 2, "label": "ACT"}]}`,
  },
  drg: {
    title: "DRG",
    pred: `{"framework": "drg", "input": "Otters dive", "tops": [0],
 "nodes": [
  {"id": 0},
  {"id": 1, "label": "otter.n.01"},
  {"id": 2, "label": "dive.v.01"},
  {"id": 3, "label": "Theme"}],
 "edges": [
  {"source": 0, "target": 1, "label": "in"},
  {"source": 0, "target": 2, "label": "in"},
  {"source": 2, "target": 3},
  {"source": 3, "target": 1}]}`,
    gold: `{"framework": "drg", "input": "Otters dive", "tops": [0],
 "nodes": [
  {"id": 0},
  {"id": 1, "label": "otter.n.01"},
  {"id": 2, "label": "dive.v.01"},
  {"id": 3, "label": "Agent"}],
 "edges": [
  {"source": 0, "target": 1, "label": "in"},
  {"source": 0, "target": 2, "label": "in"},
  {"source": 2, "target": 3},
  {"source": 3, "target": 1}]}`,
  },
  gap: {
    title: "Hill-climbing falls short",
    pred: `(b / buy-01 :time (y / yesterday)
   :ARG0 (p / person :ARG0-of (h / have-rel-role-91
      :ARG1 (p2 / person :ARG0-of (m / mill-01)) :ARG2 (b2 / brother)))
   :ARG1 (l / loaf :quant 2)
   :ARG2 (p3 / person :ARG0-of (h2 / have-rel-role-91
      :ARG1 (p4 / person :ARG0-of (b3 / bake-01)) :ARG2 (s / sister))))`,
    gold: `# ::snt The baker's sister sold the miller's brother two loaves.
(s / sell-01
   :ARG0 (p / person :ARG0-of (h / have-rel-role-91
      :ARG1 (p2 / person :ARG0-of (b / bake-01)) :ARG2 (s2 / sister)))
   :ARG1 (l / loaf :quant 2)
   :ARG2 (p3 / person :ARG0-of (h2 / have-rel-role-91
      :ARG1 (p4 / person :ARG0-of (m / mill-01)) :ARG2 (b2 / brother))))`,
  },
};
