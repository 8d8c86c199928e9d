// A bus for rp2040js's Cortex-M0 core. host/processors/in_browser.py lays it out and drives it.

/**
 * @typedef {object} Core
 * @property {Uint32Array} registers
 * @property {number} PC
 * @property {boolean} pendingSVCall
 * @property {() => void} executeInstruction
 *
 * @typedef {object} Region
 * @property {number} start
 * @property {number} size
 * @property {DataView} [view] A port has none.
 * @property {boolean} [isCode]
 * @property {boolean} [isWritable]
 *
 * @typedef {object} Outside
 * @property {(port: number, offset: number, size: number) => number} readPort
 * @property {(port: number, offset: number, size: number, value: number) => void} writePort
 * @property {(address: number) => void} readWatched
 * @property {(address: number) => void} missed
 */

const TRAP = Symbol("a breakpoint or a fault");

function trap() {
  throw TRAP;
}

/** An M0 faults at a jump to an even address, which would leave Thumb. */
const thumb = (/** @type {number} */ address) => (address & 1 ? address - 1 : trap());

class Engine {
  /** @type {Region[]} */
  regions = [];
  /** @type {{ start: number, end: number }[]} */
  watched = [];
  /** @type {Outside | undefined} */
  outside;
  at = 0; // of the instruction under way
  opcode = 0; // fetched ahead, which is quicker than the core's way
  onBreak = trap;
  logger = { warn: trap, info() {} }; // it warns of an instruction that it lacks, such as CBZ

  /** @param {new (bus: Engine) => Core} Core */
  constructor(Core) {
    this.Core = Core;
    this.core = new Core(this);
  }

  reset() {
    const core = new this.Core(this);
    const BXWritePC = (/** @type {number} */ to) => Object.assign(core, { PC: thumb(to) });
    this.core = Object.assign(core, { Z: true, BXWritePC }); // Z is set, as on a desktop
    return core.registers;
  }

  /** @type {(start: number, end: number) => void} */
  watch(start, end) {
    this.watched.push({ start, end });
  }

  /** @type {(start: number, size: number, isCode: boolean, isWritable: boolean) => void} */
  mapMemory(start, size, isCode, isWritable) {
    const view = new DataView(new ArrayBuffer(size));
    this.regions.push({ start, size, isCode, isWritable, view });
  }

  /** @type {(start: number, size: number) => void} */
  mapPort(start, size) {
    this.regions.push({ start, size });
  }

  /** @type {(address: number, count: number) => Uint8Array | undefined} */
  span(address, count) {
    const { start, view } = this.regionOf(address, 1);
    return view && new Uint8Array(view.buffer, address - start, count);
  }

  /**
   * Only instructions in RAM are counted, so the breakpoint that a call lands on is not.
   * @param {number} address
   * @param {number} most
   * @param {Outside["readPort"]} readPort
   * @param {Outside["writePort"]} writePort
   * @param {Outside["readWatched"]} readWatched
   * @param {Outside["missed"]} missed
   */
  run(address, most, readPort, writePort, readWatched, missed) {
    const { core } = this;
    let [done, code] = [0, this.regions[0]];
    this.outside = { readPort, writePort, readWatched, missed };
    core.PC = address & ~1;
    try {
      for (let left = most; left > 0; left--) {
        this.at = core.PC;
        if ((this.at - code.start) >>> 0 >= code.size) code = this.regionOf(this.at, 2);
        if (!code.isCode || !code.view) return this.miss(this.at);
        if (code.start) done++;
        this.opcode = code.view.getUint16(this.at - code.start, true);
        if ((this.opcode & 0xff87) === 0x4780) thumb(core.registers[(this.opcode >> 3) & 15]); // BLX
        core.executeInstruction();
        if (core.pendingSVCall) trap();
      }
    } catch (error) {
      if (error !== TRAP) throw error;
      core.PC = this.at;
      return { done, trapped: true };
    }
    return { done, trapped: false };
  }

  /** @type {(address: number) => never} */
  miss(address) {
    this.outside?.missed(address);
    throw TRAP;
  }

  /** @type {(address: number, size: number) => Region} */
  regionOf(address, size) {
    if (address % size) trap(); // an M0 faults on an unaligned word
    for (const region of this.regions) {
      if (address >= region.start && address < region.start + region.size) return region;
    }
    return this.miss(address);
  }

  /** @type {(address: number, size: number) => number} */
  read(address, size) {
    const { start, view } = this.regionOf(address, size);
    const offset = address - start;
    if (!view) return this.outside?.readPort(start, offset, size) ?? 0;
    for (const watched of this.watched) {
      if (address >= watched.start && address < watched.end) this.outside?.readWatched(address);
    }
    if (size === 1) return view.getUint8(offset);
    return size === 2 ? view.getUint16(offset, true) : view.getUint32(offset, true);
  }

  /** @type {(address: number, size: number, value: number) => void} */
  write(address, size, value) {
    const { start, view, isWritable } = this.regionOf(address, size);
    const offset = address - start;
    if (!view) this.outside?.writePort(start, offset, size, value);
    else if (!isWritable) this.miss(address);
    else if (size === 1) view.setUint8(offset, value);
    else if (size === 2) view.setUint16(offset, value, true);
    else view.setUint32(offset, value, true);
  }

  // The core's sums can pass 32 bits.
  readUint8 = (/** @type {number} */ at) => this.read(at >>> 0, 1);
  readUint16 = (/** @type {number} */ at) =>
    at === this.at ? this.opcode : this.read(at >>> 0, 2);
  readUint32 = (/** @type {number} */ at) => this.read(at >>> 0, 4);
  /** @typedef {(at: number, value: number) => void} Write */
  /** @type {Write} */ writeUint8 = (at, value) => this.write(at >>> 0, 1, value);
  /** @type {Write} */ writeUint16 = (at, value) => this.write(at >>> 0, 2, value);
  /** @type {Write} */ writeUint32 = (at, value) => this.write(at >>> 0, 4, value);
}

/** @param {(new (bus: Engine) => Core) | undefined} Core */
export function cortexModule(Core) {
  return { make: () => Core && new Engine(Core) };
}
