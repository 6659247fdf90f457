//! The search itself. It is compiled once for each type of key, and not for each problem.

use std::collections::BTreeMap;
use std::ops::Range;

use super::archive::{Archive, MakeFile};
use super::key::BucketKey;
use super::merge::add_unseen;
use super::outbox::Bucket;
use super::run::{BLOCK, OVERHEAD, Run, Storage};
use super::worker::{Worker, share};
use crate::Stop;
use crate::run::Meter;
use crate::search::solution::rules_changed;

/// The blocks that one task expands.
const TASK_BLOCKS: usize = 4;
/// A move mostly changes a small part of a key. So the walk back tries the keys that differ in few
/// bits first, in these bands.
const BANDS: [Range<u32>; 5] = [0..9, 9..12, 12..15, 15..19, 19..129];

/// A problem, in terms of its keys.
pub(super) trait Rules<K>: Sync {
    /// Pushes the starts to the worker's outbox.
    fn push_starts(&self, worker: &mut Worker<K>) -> Result<(), Stop>;

    /// Pushes the successors of these keys to the worker's outbox, up to a goal, which it gives.
    fn expand(&self, keys: &[K], bucket: Bucket, worker: &mut Worker<K>)
    -> Result<Option<K>, Stop>;

    /// Whether a move of this cost leads from one key to the other.
    fn leads(&self, from: K, to: K, cost: u64) -> Result<bool, Stop>;
}

/// A bucket that has not been taken yet.
struct Waiting<K> {
    runs: Vec<Run<K>>,
    /// The layers whose successors these are.
    sources: Vec<usize>,
}

struct Layer {
    cost: u64,
    sources: Vec<usize>,
    /// Its runs' numbers in the archive.
    runs: Range<usize>,
}

struct Engine<'a, K> {
    rules: &'a dyn Rules<K>,
    workers: Vec<Worker<'a, K>>,
    waiting: BTreeMap<Bucket, Waiting<K>>,
    /// For each estimate, the states that have been expanded.
    seen: BTreeMap<u64, Vec<Run<K>>>,
    layers: Vec<Layer>,
    archive: Archive,
}

/// The keys along a cheapest path, if there is one. It raises `lower_bound` as it goes.
pub(super) fn cheapest_path<K: BucketKey>(
    rules: &dyn Rules<K>,
    threads: usize,
    make_file: Option<MakeFile>,
    lower_bound: &mut u64,
    meter: &mut Meter,
) -> Result<Option<Vec<K>>, Stop> {
    let storage = &Storage::new(meter.fork());
    let workers = (0..threads).map(|_| Worker::new(meter.fork(), storage)).collect();
    let (waiting, seen, layers) = Default::default();
    let archive = Archive::new();
    let mut engine = Engine { rules, workers, waiting, seen, layers, archive };
    share(&mut engine.workers, 1, 0, &|worker, _| rules.push_starts(worker).map(|()| None))?;
    engine.deliver(None);
    while let Some((bucket, Waiting { runs, sources })) = engine.waiting.pop_first() {
        *lower_bound = bucket.total.max(*lower_bound);
        meter.gauge("bound", bucket.total as f64);
        if let Some(make_file) = make_file.filter(|_| meter.is_memory_half_spent()) {
            engine.archive.spill(make_file, storage, meter)?;
        }
        let seen = engine.seen.entry(bucket.total - bucket.cost).or_default();
        let runs = add_unseen(seen, runs, &mut engine.workers)?;
        if runs.is_empty() {
            continue;
        }
        let goal = engine.expand(bucket, &runs)?;
        storage.meter().reserve(OVERHEAD + size_of_val(&sources[..]))?;
        let runs = engine.archive.add(runs, storage);
        engine.layers.push(Layer { cost: bucket.cost, sources, runs });
        if let Some(goal) = goal {
            return engine.walk_back(goal).map(Some);
        }
        engine.deliver(Some(engine.layers.len() - 1));
    }
    Ok(None)
}

impl<K: BucketKey> Engine<'_, K> {
    /// Expands a layer, up to its first goal.
    fn expand(&mut self, bucket: Bucket, runs: &[Run<K>]) -> Result<Option<K>, Stop> {
        let tasks = Vec::from_iter(runs.iter().flat_map(|run| {
            (0..run.firsts().len()).step_by(TASK_BLOCKS).map(move |first| (run, first))
        }));
        let (rules, states) = (self.rules, runs.iter().map(Run::len).sum());
        let goal = share(&mut self.workers, tasks.len(), states, &|worker, number| {
            let ((run, first), mut keys) = (tasks[number], std::mem::take(&mut worker.lists[0]));
            keys.clear();
            run.read_blocks(first..first + TASK_BLOCKS, &mut keys, &mut worker.meter)?;
            worker.outbox.prepare(states, &mut worker.meter)?;
            let goal = rules.expand(&keys, bucket, worker);
            worker.lists[0] = keys;
            goal
        })?;
        Ok(goal.map(|(_, key)| key))
    }

    /// Moves the runs in the outboxes to their buckets.
    fn deliver(&mut self, source: Option<usize>) {
        for (bucket, run) in self.workers.iter_mut().flat_map(|it| it.outbox.runs.drain(..)) {
            let empty = || Waiting { runs: Vec::new(), sources: Vec::new() };
            let Waiting { runs, sources } = self.waiting.entry(bucket).or_insert_with(empty);
            runs.push(run);
            sources.extend(source.filter(|source| sources.last() != Some(source)));
        }
    }

    /// The keys from a start to a goal of the last layer.
    fn walk_back(&mut self, goal: K) -> Result<Vec<K>, Stop> {
        let (mut path, mut layer) = (vec![goal], self.layers.len() - 1);
        while let Some((source, parent)) = self.parent(layer, path[path.len() - 1])? {
            path.push(parent);
            layer = source;
        }
        if self.layers[layer].cost != 0 {
            return Err(rules_changed());
        }
        path.reverse();
        Ok(path)
    }

    /// A key that leads to this one, with its layer. A start may have none.
    fn parent(&mut self, layer: usize, key: K) -> Result<Option<(usize, K)>, Stop> {
        let Self { rules, layers, archive, workers, .. } = self;
        let sources = layers[layer].sources.iter().rev();
        let runs =
            sources.flat_map(|&source| layers[source].runs.clone().map(move |run| (source, run)));
        let runs = Vec::from_iter(runs);
        let keys = runs.iter().map(|&(_, run)| archive.len_of(run)).sum::<usize>();
        // Most keys are only read.
        let found = share(workers, BANDS.len() * runs.len(), keys / 16, &|worker, number| {
            let (band, (source, run)) = (&BANDS[number / runs.len()], runs[number % runs.len()]);
            let (cost, [keys, ..]) = (layers[layer].cost - layers[source].cost, &mut worker.lists);
            archive.read(run, keys, &mut worker.meter)?;
            keys.retain(|from| band.contains(&(from.widen() ^ key.widen()).count_ones()));
            worker.meter.poll()?;
            for (&from, tried) in keys.iter().zip(1..) {
                if rules.leads(from, key, cost)? {
                    return Ok(Some(from));
                }
                if tried % BLOCK == 0 {
                    worker.meter.poll()?;
                }
            }
            Ok(None)
        })?;
        Ok(found.map(|(number, parent)| (runs[number % runs.len()].0, parent)))
    }
}
