//! The time and the memory of `Replicator`, at ten times the entities and ten times the clients.
//!
//! It is apart from the race because counting allocations slows the allocator down.

use worlds::{View, arena, best, link, micros};

fn main() {
    const TICKS: usize = 30;
    println!(
        "| Entities | Clients | In view | µs a tick | ns for each in view | Heap bytes for each in view |"
    );
    println!("|--:|--:|--:|--:|--:|--:|");
    let sizes = [(1, 50), (10, 50), (1, 500)];
    let worlds = sizes.map(|(density, clients)| arena::views(density, clients, TICKS));
    let run = |views: &[View<arena::Entity>]| link::replicate(views).0;
    let costs = best(worlds.each_ref().map(|all| (&all[..], &run as _)));
    for (((density, clients), all), cost) in sizes.into_iter().zip(&worlds).zip(costs) {
        let in_view = all.iter().flatten().map(Vec::len).sum::<usize>() as f64 / TICKS as f64;
        let time = micros(cost.time, TICKS);
        let mut servers = Vec::new();
        let heap = allocation_counter::measure(|| {
            servers.extend(all.iter().map(|views| link::replicate(views).1))
        });
        let (each, memory) = (time * 1e3 / in_view, heap.bytes_current as f64 / in_view);
        println!(
            "| {} | {clients} | {:.0} | {time:.0} | {each:.0} | {memory:.0} |",
            2000 * density,
            in_view / clients as f64
        );
    }
}
