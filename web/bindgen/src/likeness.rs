//! An order of functions in which each has much in common with those just before it.

use std::collections::HashMap;

/// Gzip looks back 32 kB, and that must reach from the end of the next function.
const REMEMBERED_BYTES: usize = 30_000;
/// A phrase that more functions have is always within reach anyway.
const MOST_USERS: usize = 200;
/// A larger program is judged by a sample of its phrases.
const MOST_PHRASES: usize = 5_000_000;

/// One in `step` of them, and the same ones in every function.
fn phrases_of(body: &[u8], step: u64) -> Vec<u64> {
    let all = body.array_windows().map(|bytes| u64::from_le_bytes(*bytes));
    let mixed = all.map(|phrase| phrase.wrapping_mul(0x9E37_79B9_7F4A_7C15));
    let mut sample = Vec::from_iter(mixed.filter(|phrase| *phrase <= u64::MAX / step));
    sample.sort_unstable();
    sample.dedup();
    sample
}

/// The places in `bodies`, in their new order.
pub fn chain(bodies: &[&[u8]]) -> Vec<usize> {
    let step = bodies.iter().map(|body| body.len()).sum::<usize>() / MOST_PHRASES + 1;
    let phrases = Vec::from_iter(bodies.iter().map(|body| phrases_of(body, step as u64)));
    // For each phrase: how many remembered functions have it, and all that do.
    let mut uses: HashMap<u64, (u32, Vec<usize>)> = HashMap::new();
    for (place, own) in phrases.iter().enumerate() {
        own.iter().for_each(|phrase| uses.entry(*phrase).or_default().1.push(place));
    }
    uses.retain(|_, (_, users)| (2..=MOST_USERS).contains(&users.len()));

    let (mut is_placed, mut shared) = (vec![false; bodies.len()], vec![0; bodies.len()]);
    let (mut order, mut candidates) = (Vec::new(), Vec::new());
    // The rest of `order` is remembered.
    let (mut forgotten_count, mut remembered_bytes) = (0, 0);
    let mut unrelated = 0..bodies.len();
    loop {
        candidates.retain(|&place: &usize| shared[place] > 0 && !is_placed[place]);
        // The constant keeps tiny functions from winning by one phrase.
        let likeness = |place: &usize| shared[*place] * 1000 / (phrases[*place].len() + 100);
        let closest = candidates.iter().copied().max_by_key(likeness);
        let Some(next) = closest.or_else(|| unrelated.find(|place| !is_placed[*place])) else {
            return order;
        };
        is_placed[next] = true;
        order.push(next);
        remembered_bytes += bodies[next].len();
        for phrase in &phrases[next] {
            let Some((count, users)) = uses.get_mut(phrase) else { continue };
            *count += 1;
            for &user in users.iter().filter(|_| *count == 1) {
                shared[user] += 1;
                candidates.extend((shared[user] == 1).then_some(user));
            }
        }
        while remembered_bytes > REMEMBERED_BYTES && forgotten_count + 1 < order.len() {
            let oldest = order[forgotten_count];
            forgotten_count += 1;
            remembered_bytes -= bodies[oldest].len();
            for phrase in &phrases[oldest] {
                let Some((count, users)) = uses.get_mut(phrase) else { continue };
                *count -= 1;
                users.iter().filter(|_| *count == 0).for_each(|&user| shared[user] -= 1);
            }
        }
    }
}
