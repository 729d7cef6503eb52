// The little of Node that the tests use, so that they compile with nothing installed.

declare module "node:fs" {
  export function readFileSync(path: string): Uint8Array;
  export function readFileSync(path: string, encoding: "utf8"): string;
  export function writeFileSync(path: string, text: string): void;
}

declare module "node:child_process" {
  export function spawn(
    program: string,
    args: string[],
    options: { stdio: string[] },
  ): { kill(): void; on(event: "exit", listener: () => void): void };
}

declare module "node:http" {
  interface Response {
    writeHead(status: number, headers: Record<string, string>): Response;
    end(body: string | Uint8Array): void;
  }
  export function createServer(
    answer: (request: { url: string; method: string }, response: Response) => void,
  ): {
    listen(port: number, host: string, ready: () => void): void;
    address(): { port: number };
    close(): void;
    closeAllConnections(): void;
  };
}

declare module "node:stream/consumers" {
  export function json(stream: object): Promise<unknown>;
}

declare module "node:assert/strict" {
  export function deepEqual(found: unknown, expected: unknown): void;
  export function throws(action: () => unknown, expected: object): void;
}
