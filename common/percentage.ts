/** "61.3%". It rounds down, so that only the whole is 100%. */
export const percentage = (share: number, digits = 1): string =>
  `${(Math.floor(share * 10 ** (digits + 2) + 1e-9) / 10 ** digits).toFixed(digits)}%`;
