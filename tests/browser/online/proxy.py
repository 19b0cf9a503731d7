"""Makes a real server slow: `proxy.py HOST PORT SERVER_PORT FOLDER`.

It notes each connection in FOLDER/arrivals, and passes nothing on while FOLDER/hold exists.
"""

import asyncio
import sys
from contextlib import suppress
from pathlib import Path


async def serve(host, port, server_port, folder):
    async def copy(reader, writer):
        with suppress(OSError):
            while data := await reader.read(65_536):
                while (folder / "hold").exists():
                    await asyncio.sleep(0.02)
                writer.write(data)
        writer.close()

    async def accept(reader, writer):
        with (folder / "arrivals").open("a") as arrivals:
            arrivals.write(".")
        from_server, to_server = await asyncio.open_connection(host, server_port)
        await asyncio.gather(copy(reader, to_server), copy(from_server, writer))

    server = await asyncio.start_server(accept, host, port)
    print("Listening", flush=True)
    await server.serve_forever()


if __name__ == "__main__":
    asyncio.run(serve(sys.argv[1], int(sys.argv[2]), int(sys.argv[3]), Path(sys.argv[4])))
