// Cloudflare's code mode extends this class of its own runtime as it loads. The parts under test do not use it.
export class WorkerEntrypoint {}
