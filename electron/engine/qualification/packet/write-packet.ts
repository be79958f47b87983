import AdmZip from 'adm-zip';
import manifest from '../../../../package.json' with { type: 'json' };
import type { Bakeoff, Contestant } from '#shared/bakeoff';
import { formatDate } from '#shared/format';
import { qualificationReport } from '#shared/qualification/report';
import { describeDecision } from '#shared/qualification/wording';
import { markdownReport } from '../../exchange/report/markdown.ts';
import { publishable } from '../../exchange/report/publishable.ts';
import { sha256 } from '../../hash.ts';
import { recordOf } from '../../scoring/agent/record.ts';
import type { Store } from '../../store/store.ts';
import { readTrial } from '../../store/trial-queries.ts';
import { readCandidates, readEvidence, rulesOf, suitesOf } from '../read-evidence.ts';
import {
  type Files,
  INDEX,
  MANIFEST,
  type PacketIdentity,
  type PacketIndex,
  recompute,
  scorecardFile,
} from './contents.ts';

/** A ZIP of all that a qualification's results rest on, with no key and no path in a home folder. */
export function writePacket(store: Store, bakeoff: Bakeoff): Buffer {
  const packet = new Packet(store, bakeoff);
  const { id, name, createdAt, hardware, selfCheck, settings } = bakeoff;
  const recorded = store.read(() => {
    const index: PacketIndex = {
      format: 1,
      runs: settings.runs,
      qualification: rulesOf(bakeoff),
      suites: suitesOf(store, bakeoff).map((suite) => packet.add(`suites/${suite.name}.json`, suite)),
      candidates: bakeoff.contestants.map((contestant, place) => packet.addCandidate(contestant, place)),
    };
    packet.add(INDEX, { id, name, createdAt, bakeoffVersion: manifest.version, hardware, selfCheck, ...index });
    return readCandidates(store, bakeoff);
  });

  // The scorecard comes from the packet's own traces, so that it is the one that a reader will get.
  const { candidates } = recompute(packet.files);
  for (const [folder, candidate] of candidates) packet.add(`${folder}/scorecard.json`, scorecardFile(candidate));
  const judged = [...candidates.values()];
  const departures = recorded
    .filter((each, place) => each.tier !== judged[place]?.tier || each.status !== judged[place].status)
    .map((each) => `Before its traces were redacted and scored again, ${each.name} was: ${describeDecision(each)}.`);
  const subtitle = [`Qualification ${id}, started ${formatDate(createdAt)}.`, ...departures].join(' ');
  packet.add('report.md', markdownReport(publishable(qualificationReport(name, subtitle, judged), bakeoff)));

  const zip = new AdmZip();
  for (const [path, content] of packet.files) zip.addFile(path, content);
  const sums = [...packet.files].map(([path, content]) => `${sha256(content)}  ${path}\n`);
  zip.addFile(MANIFEST, Buffer.from(sums.join('')));
  return zip.toBuffer();
}

class Packet {
  readonly files: Files = new Map();

  constructor(
    private readonly store: Store,
    private readonly bakeoff: Bakeoff,
  ) {}

  /** Anything but text is written as JSON. Returns the path. */
  add(path: string, content: unknown): string {
    const clean = publishable(content, this.bakeoff);
    this.files.set(path, Buffer.from(typeof clean === 'string' ? clean : `${JSON.stringify(clean, null, 2)}\n`));
    return path;
  }

  /** Returns its folder. */
  addCandidate(contestant: Contestant, place: number): string {
    const { rules: _rules, banks: _banks, trials, ...rest } = readEvidence(this.store, this.bakeoff, contestant);
    const home = `candidates/${place + 1}-${this.fileName(contestant.name.replace(/[^\w.]+/g, '-'))}`;
    const listed = trials.map(({ id, suite, scenario }) => {
      const { run, tag, task, trace, verdict } = readTrial(this.store, id);
      const folder = `${home}/${suite}/${this.fileName(scenario)}-${run}`;
      this.add(`${folder}/trace.json`, trace);
      this.add(`${folder}/verdict.json`, verdict);
      for (const [path, content] of task?.kind === 'agent' && trace ? recordOf(task, trace).files : []) {
        const parts = path.split('/').map((part) => this.fileName(part));
        if (content !== null) this.add(`${folder}/files/${parts.join('/')}`, content);
      }
      return { id, suite, scenario, tag, folder };
    });
    this.add(`${home}/identity.json`, { ...rest, trials: listed } satisfies PacketIdentity);
    return home;
  }

  /** Models name files, so a name is kept to what unpacks safely anywhere and fits on a line of the manifest. */
  private fileName(name: string): string {
    const escape = (text: string): string => Buffer.from(text).toString('hex').replace(/../g, '%$&');
    return publishable(name, this.bakeoff).replace(/[^\w.-]|\.$/gu, escape);
  }
}
