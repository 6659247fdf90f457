//! Clearing a bucket of duplicates, by ranges of keys.

use std::ops::RangeInclusive;
use std::sync::OnceLock;

use super::key::BucketKey;
use super::run::{BLOCK, Run};
use super::worker::{Worker, share};
use crate::Stop;

/// The most keys in a run of seen states. A run that gains no key is not written again.
const MAX_SEEN_RUN: usize = 1 << 14;
/// About the most keys of the bucket in one range.
const MAX_CANDIDATES: usize = 1 << 15;

/// A range of keys, in which all that were seen are in one run.
struct Slice<K> {
    keys: RangeInclusive<K>,
    run: usize,
    /// Whether other slices have a part of that run.
    is_cut: bool,
}

/// What has become of a slice.
struct Merged<K> {
    new: Option<Run<K>>,
    /// `None` if its run is as it was.
    seen: Option<Vec<Run<K>>>,
}

/// Adds the keys of `candidates` to `seen`, and gives those that are new. Candidates may overlap.
/// The runs of `seen` and of the result follow each other in rising order.
pub(super) fn add_unseen<K: BucketKey>(
    seen: &mut Vec<Run<K>>,
    candidates: Vec<Run<K>>,
    workers: &mut [Worker<K>],
) -> Result<Vec<Run<K>>, Stop> {
    let (slices, storage) = (slices(seen, &candidates), workers[0].storage);
    let results = Vec::from_iter(slices.iter().map(|_| OnceLock::new()));
    // A key costs far less to merge than to expand.
    let work = candidates.iter().map(Run::len).sum::<usize>() / 4;
    share(workers, slices.len(), work, &|worker, number| {
        let slice = &slices[number];
        let _ = results[number].set(merge(slice, seen.get(slice.run), &candidates, worker)?);
        Ok(None)
    })?;
    candidates.into_iter().for_each(|run| run.free(storage));
    let (mut old, mut layer) = (Vec::from_iter(seen.drain(..).map(Some)), Vec::new());
    for (slice, merged) in slices.iter().zip(results) {
        let merged = merged.into_inner().expect("each slice was merged");
        layer.extend(merged.new);
        match merged.seen {
            Some(runs) => seen.extend(runs),
            None => seen.extend(old.get_mut(slice.run).and_then(Option::take)),
        }
    }
    old.into_iter().flatten().for_each(|run| run.free(storage));
    Ok(layer)
}

/// One slice for each run of `seen`, or several where the candidates are many.
fn slices<K: BucketKey>(seen: &[Run<K>], candidates: &[Run<K>]) -> Vec<Slice<K>> {
    let mut blocks = Vec::from_iter(candidates.iter().flat_map(Run::firsts).copied());
    blocks.sort_unstable();
    let before = |key: K| K::truncate(key.widen() - 1);
    let (mut slices, mut rest, mut low) = (Vec::new(), &blocks[..], K::ZERO);
    for run in 0..seen.len().max(1) {
        let next = seen.get(run + 1).map(|next| next.firsts()[0]);
        let high = next.map_or(K::MAX, before);
        let (own, mut is_cut);
        ((own, rest), is_cut) = (rest.split_at(rest.partition_point(|&key| key <= high)), false);
        for &cut in own.iter().step_by(MAX_CANDIDATES / BLOCK).skip(1) {
            if cut > low {
                slices.push(Slice { keys: low..=before(cut), run, is_cut: true });
                (low, is_cut) = (cut, true);
            }
        }
        slices.push(Slice { keys: low..=high, run, is_cut });
        low = next.unwrap_or(low);
    }
    slices
}

fn merge<K: BucketKey>(
    slice: &Slice<K>,
    seen: Option<&Run<K>>,
    candidates: &[Run<K>],
    worker: &mut Worker<K>,
) -> Result<Merged<K>, Stop> {
    let Worker { meter, storage, outbox, lists: [new, old, all], .. } = worker;
    meter.poll()?;
    new.clear();
    old.clear();
    candidates.iter().try_for_each(|run| run.read(&slice.keys, new, meter))?;
    if !new.is_empty() || slice.is_cut {
        seen.map_or(Ok(()), |run| run.read(&slice.keys, old, meter))?;
    }
    new.sort_unstable();
    new.dedup();
    all.clear();
    meter.grow(all, old.len() + new.len())?;
    unite(old, new, all);
    if new.is_empty() && !slice.is_cut {
        return Ok(Merged { new: None, seen: None });
    }
    let mut encode = |keys: &[K]| outbox.encoder.encode(keys, storage, meter);
    let even_length = all.len().div_ceil(all.len().div_ceil(MAX_SEEN_RUN).max(1)).max(1);
    let seen = all.chunks(even_length).map(&mut encode).collect::<Result<_, _>>()?;
    Ok(Merged { new: (!new.is_empty()).then(|| encode(new)).transpose()?, seen: Some(seen) })
}

/// Fills `all` with the union of two sorted sets, and leaves in `new` what `old` lacks.
fn unite<K: BucketKey>(old: &[K], new: &mut Vec<K>, all: &mut Vec<K>) {
    all.resize(old.len() + new.len(), K::ZERO);
    let (mut in_old, mut in_new, mut kept) = (0, 0, 0);
    // No branch depends on the keys.
    while let (Some(&known), Some(&key)) = (old.get(in_old), new.get(in_new)) {
        (all[in_old + kept], new[kept]) = (known.min(key), key);
        kept += usize::from(key < known);
        in_old += usize::from(known <= key);
        in_new += usize::from(key <= known);
    }
    all.truncate(in_old + kept);
    all.extend_from_slice(&old[in_old..]);
    all.extend_from_slice(&new[in_new..]);
    new.drain(kept..in_new);
}
