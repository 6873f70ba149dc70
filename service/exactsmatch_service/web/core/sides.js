// The two sides of a pair, in the order in which they are shown.

export const SIDES = { pred: "Prediction", gold: "Gold" };
export const OTHER_SIDE = { pred: "gold", gold: "pred" };
