/** The file ends before its content does. */
export class CutShort extends Error {
  constructor() {
    super('it is cut short');
  }
}
