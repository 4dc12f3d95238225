// Joins the modbus-serial library to a port or socket of the lab host.
import { once } from 'node:events';
import { mkdtemp, rm } from 'node:fs/promises';
import net from 'node:net';
import type { ModbusRTU } from 'modbus-serial/ModbusRTU.js';
import pLimit from 'p-limit';
import { BoardFailure } from '../../host/errors.ts';
import type { LabHost } from '../../host/lab-host.ts';
import { type Endpoint, BufferedStream } from '../../host/buffered-stream.ts';

interface ModbusRequest {
  unit: number;
  address: number;
  seconds: number;
}

/** Modbus RTU on a serial line, or Modbus TCP. */
export class ModbusLink {
  /** Parallel requests would get one another's answers. */
  readonly #lock = pLimit(1);

  private constructor(
    private readonly client: ModbusRTU,
    private readonly stream: BufferedStream,
    private readonly sockets: net.Socket[],
  ) {}

  static async open(host: LabHost, endpoint: Endpoint): Promise<ModbusLink> {
    const library = (await import('modbus-serial')) as unknown as { default: new () => ModbusRTU };
    let near: net.Socket | undefined = undefined;
    const stream = await BufferedStream.connect(host, endpoint, (chunk) => near?.write(chunk));
    // The library takes only a real socket, while our stream may lead through SSH.
    const sockets = await socketPair();
    near = sockets[0].on('data', (chunk: Buffer) => {
      try {
        stream.write(chunk);
      } catch {
        // The request then times out, and `assertConnected` names the loss.
      }
    });
    const client = new library.default();
    if (endpoint.path === undefined) await client.linkTCP(sockets[1], { port: endpoint.port ?? 0 });
    else await client.linkTelnet(sockets[1], {});
    return new ModbusLink(client, stream, sockets);
  }

  read(
    table: 'holding' | 'input' | 'coils' | 'discrete',
    count: number,
    request: ModbusRequest,
  ): Promise<number[]> {
    const call = (
      {
        holding: 'readHoldingRegisters',
        input: 'readInputRegisters',
        coils: 'readCoils',
        discrete: 'readDiscreteInputs',
      } as const
    )[table];
    return this.#ask(request, async () => {
      const { data } = await this.client[call](request.address, count);
      return data.slice(0, count).map(Number);
    });
  }

  async write(table: 'holding' | 'coils', values: number[], request: ModbusRequest): Promise<void> {
    const { client } = this;
    const { address } = request;
    const [first = 0] = values;
    // Small devices often know only the functions for a single value.
    await this.#ask<unknown>(request, () => {
      if (table === 'coils' && values.length === 1) return client.writeCoil(address, first !== 0);
      if (table === 'coils') return client.writeCoils(address, values.map(Boolean));
      if (values.length === 1) return client.writeRegister(address, first);
      return client.writeRegisters(address, values);
    });
  }

  assertConnected(): Promise<void> {
    return this.stream.assertConnected();
  }

  close(): Promise<void> {
    this.sockets.forEach((socket) => socket.destroy());
    return this.stream.close();
  }

  #ask<Answer>({ unit, seconds }: ModbusRequest, call: () => Promise<Answer>): Promise<Answer> {
    return this.#lock(async () => {
      this.client.setID(unit);
      this.client.setTimeout(seconds * 1000);
      try {
        return await call();
      } catch (error) {
        await this.stream.assertConnected();
        // The library's timeouts are not Errors.
        const { message, errno } = error as { message: string; errno?: string };
        const what = errno === 'ETIMEDOUT' ? `no answer in ${seconds} s` : message;
        throw new BoardFailure(`Modbus unit ${unit}: ${what}.`);
      }
    });
  }
}

async function socketPair(): Promise<[net.Socket, net.Socket]> {
  const folder = await mkdtemp('/tmp/helix-modbus-');
  const server = net.createServer().listen(`${folder}/pair`);
  try {
    await once(server, 'listening');
    const far = net.connect(`${folder}/pair`);
    const [accepted] = await Promise.all([once(server, 'connection'), once(far, 'connect')]);
    const near = accepted[0] as net.Socket;
    return [near.on('error', () => near.destroy()), far];
  } finally {
    server.close();
    await rm(folder, { recursive: true, force: true });
  }
}
