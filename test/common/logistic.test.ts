import { expect, test } from "vitest";
import { fitLogistic } from "../../common/logistic.js";

const group = (features, right, wrong, offset = 0) =>
  Array.from({ length: right + wrong }, (_, index) => ({ features, right: index < right, offset }));

test("finds the log-odds of each group", () => {
  const weights = fitLogistic([...group({ bias: 1 }, 25, 75), ...group({ bias: 1, sign: 1 }, 90, 10)], {
    penalty: 1e-6,
  });
  expect(weights.bias).toBeCloseTo(Math.log(25 / 75), 2);
  expect(weights.bias + weights.sign).toBeCloseTo(Math.log(9), 2);
});

test("adds only what the offset lacks", () => {
  expect(fitLogistic(group({ bias: 1 }, 90, 10, Math.log(3)), { penalty: 1e-6 }).bias).toBeCloseTo(Math.log(3), 2);
});

test("a penalty keeps the weight of a perfect sign finite", () => {
  const { sign } = fitLogistic(group({ sign: 1 }, 10, 0), { penalty: 1 });
  expect(10 / (1 + Math.exp(sign))).toBeCloseTo(sign, 2);
});
