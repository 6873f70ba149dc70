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
