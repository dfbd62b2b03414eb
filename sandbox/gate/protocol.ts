// The numbers that cross the gate. sandbox/volume.h and sandbox/gate.h give the VM's side of each.

/** Results below zero: Linux's error numbers, negated, and two of our own. */
export const Fault = {
  NotPermitted: -1,
  NotFound: -2,
  InputOutput: -5,
  BadHandle: -9,
  NoAccess: -13,
  Exists: -17,
  CrossDevice: -18,
  NotDirectory: -20,
  IsDirectory: -21,
  Invalid: -22,
  TooManyOpen: -24,
  NoSpace: -28,
  BrokenPipe: -32,
  NameTooLong: -36,
  NotEmpty: -39,
  LinkLoop: -40,
  /** The policy refuses. */
  Denied: -1000,
  /** Not ready: the host wakes the VM, which then makes the same call again. */
  WouldBlock: -1001,
} as const;

export const OpenFlag = {
  Read: 1,
  Write: 2,
  Create: 4,
  Exclusive: 8,
  Truncate: 16,
  Append: 32,
  NoFollow: 64,
  /** Opens a folder as the list of its names, each followed by a zero byte. */
  List: 128,
} as const;

export const changingOpenFlags = OpenFlag.Write | OpenFlag.Create | OpenFlag.Truncate | OpenFlag.Append;

export const Change = { MakeDirectory: 0, RemoveFile: 1, RemoveDirectory: 2, SetMode: 3, SetTimes: 4 } as const;

/** What the VM can ask for by name. Each answer is a handle to read. */
export const Topic = { Http: 0, Message: 1, TimeZone: 2, Environment: 3, Plugin: 4 } as const;

/** The actions that a denial can name, in the order of their numbers. */
export const actions = ["read", "write", "net", "process", "library", "socket"] as const;

export const FileKind = { Pipe: 0o010000, Directory: 0o040000, Regular: 0o100000 } as const;

/** Crosses the gate as five 64-bit integers, in this order. Times are nanoseconds since 1970. */
export interface FileStatus {
  readonly mode: bigint;
  readonly size: bigint;
  readonly identity: bigint;
  readonly modified: bigint;
  readonly accessed: bigint;
}

export const fileStatusBytes = 40;
export const maximumPathBytes = 4096;

/** Thrown inside the gate to end the import with a fault as its result. */
export class Refusal {
  readonly fault: number;

  constructor(fault: number) {
    this.fault = fault;
  }
}
