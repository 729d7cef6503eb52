// Answers the harness's requests and steps with the generated module, in Node or in a browser.

import * as game from "./game.js";

/** What the driver has to supply for the place where it runs. */
export interface Host {
  /** Memory for an input, which may be shared or resizable. */
  allocate(length: number): ArrayBufferLike;
  readFile(path: string): Uint8Array;
}

const exported = game as unknown as Record<string, unknown>;

/** Calls the exported function with this name. */
function call<T>(name: string, ...args: unknown[]): T {
  return (exported[name] as (...args: unknown[]) => T)(...args);
}

const HEX = Array.from({ length: 256 }, (_, byte) => byte.toString(16).padStart(2, "0"));

function toHex(bytes: Uint8Array): string {
  return Array.from(bytes, (byte) => HEX[byte]).join("") || "-";
}

function dump(type: string, value: unknown): string {
  return toHex(call(`encodeProbe${type}`, value));
}

function failure(error: game.FlagpackError): string {
  return `error\t${error.kind}\t${error.path}\t${error.offset}`;
}

function parseOptions([strict, maxAlloc, maxDepth, context = "-"]: string[]): object {
  const options = { strict: strict === "1", maxAlloc: Number(maxAlloc), maxDepth: Number(maxDepth) };
  if (context === "-") return options;
  return { ...options, context: context.length < 16 ? Number(context) : BigInt(context) };
}

/** The name of a type as the start of a constant's. */
function upperCase(type: string): string {
  const prefix = type.toUpperCase();
  const names = Object.keys(exported).filter((name) => name.endsWith("_FINGERPRINT"));
  const stems = names.map((name) => name.slice(0, -"_FINGERPRINT".length));
  return stems.find((stem) => stem.replace(/_/g, "") === prefix)!;
}

/** A sender or a receiver. */
interface End {
  send(state: unknown): { sequence: number; packet: Uint8Array };
  acknowledge(sequence: number): void;
  receive(packet: Uint8Array): game.Received<unknown>;
  latest(): { sequence: number; state: unknown } | null;
}

export class Driver {
  private readonly host: Host;
  private readonly ends: Record<string, End> = {};

  constructor(host: Host) {
    this.host = host;
  }

  /** The text of results.txt, for that of vectors.txt. */
  results(vectors: string): string {
    return this.answerLines(vectors, (columns) => this.request(columns));
  }

  /** The text of answers.txt, for that of script.txt. */
  answers(script: string): string {
    return this.answerLines(script, (columns) => this.step(columns));
  }

  private answerLines(text: string, answer: (columns: string[]) => string): string {
    const lines = text.split("\n").filter((line) => line !== "");
    const answers = lines.map((line) => {
      try {
        return answer(line.split("\t"));
      } catch (error) {
        return error instanceof game.FlagpackError ? failure(error) : `thrown\t${String(error)}`;
      }
    });
    return answers.map((line) => `${line}\n`).join("");
  }

  /** The bytes, at an odd offset in a larger buffer. */
  private fromHex(text: string): Uint8Array {
    const length = text === "-" ? 0 : text.length / 2;
    const padded = new Uint8Array(this.host.allocate(length + 2)).fill(0xff);
    for (let i = 0; i < length; i++) padded[i + 1] = parseInt(text.slice(2 * i, 2 * i + 2), 16);
    return padded.subarray(1, length + 1);
  }

  private load(type: string, text: string): unknown {
    return call(`decodeProbe${type}`, this.fromHex(text));
  }

  private request(columns: string[]): string {
    const [type = "", operation = ""] = columns;
    const options = parseOptions(columns.slice(2));
    const [base = "", input = ""] = columns.slice(6);
    const [offset = 0, room = 0] = columns.slice(8).map(Number);
    const [verb, delta] = operation.split("_");
    const codec = <T>(prefix: string, suffix: string, ...args: unknown[]): T =>
      delta === undefined
        ? call(`${prefix}${type}${suffix}`, ...args, options)
        : call(`${prefix}${type}Delta${suffix}`, this.load(type, base), ...args, options);
    const taken = ({ value, length }: game.Taken<unknown>): string =>
      `ok\t${dump(type, value)}\t${length}`;
    switch (verb) {
      case "encode":
        return `ok\t${toHex(codec("encode", "", this.load(type, input)))}`;
      case "decode":
        return `ok\t${dump(type, codec("decode", "", this.fromHex(input)))}`;
      case "take":
        return taken(codec("take", "", this.fromHex(input)));
      case "at":
        return taken(codec("take", "At", this.fromHex(input), offset));
      case "into":
        return this.into(offset, room, (bytes) =>
          codec("encode", "Into", this.load(type, input), bytes, offset),
        );
      case "fingerprint": {
        const fingerprint = exported[`${upperCase(type)}_FINGERPRINT`] as bigint;
        return `ok\t${fingerprint.toString(16).padStart(16, "0")}`;
      }
      case "default":
        return `ok\t${dump(type, call(`default${type}`))}`;
      case "changed": {
        const name = `${type.charAt(0).toLowerCase()}${type.slice(1)}Changed`;
        return call(name, this.load(type, base), this.load(type, input)) ? "ok\t1" : "ok\t0";
      }
      default:
        return this.rewrite(type, this.host.readFile(input));
    }
  }

  private into(offset: number, room: number, write: (bytes: Uint8Array) => number): string {
    const end = offset + room;
    const memory = new Uint8Array(this.host.allocate(end + 8)).fill(0xa5);
    let answer: string;
    try {
      answer = `ok\t${toHex(memory.subarray(offset, offset + write(memory.subarray(0, end))))}`;
    } catch (error) {
      if (!(error instanceof game.FlagpackError)) throw error;
      answer = failure(error);
    }
    const outside = [...memory.subarray(0, offset), ...memory.subarray(end)];
    return outside.every((byte) => byte === 0xa5) ? answer : "overwritten";
  }

  private rewrite(type: string, file: Uint8Array): string {
    const [written, values]: [string[], string[]] = [[], []];
    for (let offset = 0; offset < file.length; ) {
      const { value, length } = call<game.Taken<unknown>>(`take${type}At`, file, offset);
      written.push(toHex(call(`encode${type}`, value)));
      values.push(dump(type, value));
      offset += length;
    }
    return `ok\t${written.join("")}\t${values.join("")}`;
  }

  private step([type = "", role = "", operation, ...args]: string[]): string {
    const [end, numbers] = [this.ends[role]!, args.map(Number)];
    switch (`${role} ${operation}`) {
      case "sender new": {
        const [history, firstSequence] = numbers;
        const options = { history, firstSequence, ...parseOptions(args.slice(2)) };
        this.ends[role] = call(`new${type}Sender`, options);
        return "ok";
      }
      case "sender send": {
        const { sequence, packet } = end.send(this.load(type, args[0]!));
        return `ok\t${sequence}\t${toHex(packet)}`;
      }
      case "sender acknowledge":
        end.acknowledge(numbers[0]!);
        return "ok";
      case "receiver new": {
        const options = { history: numbers[0], ...parseOptions(args.slice(1)) };
        this.ends[role] = call(`new${type}Receiver`, options);
        return "ok";
      }
      case "receiver receive": {
        const received = end.receive(this.fromHex(args[0]!));
        if (received.kind === "Invalid") return failure(received.error);
        if (received.kind !== "Accepted") return `rejected\t${received.kind}`;
        return `ok\t${received.sequence}\t${dump(type, received.state)}`;
      }
      default: {
        const latest = end.latest();
        return latest ? `ok\t${latest.sequence}\t${dump(type, latest.state)}` : "none";
      }
    }
  }
}
