// What the browser keeps over a reload. It may refuse, when full or private; the page then goes on.

/** @template T @param {string} name @param {T} otherwise @returns {T} */
export function recall(name, otherwise) {
  try {
    return JSON.parse(localStorage.getItem(`wordseek ${name}`) ?? "null") ?? otherwise;
  } catch {
    return otherwise;
  }
}

/** Gives whether the value was kept. @param {string} name @param {unknown} value */
export function keep(name, value) {
  try {
    localStorage.removeItem(`wordseek ${name}`);
    localStorage.setItem(`wordseek ${name}`, JSON.stringify(value));
    return true;
  } catch {
    return false;
  }
}
