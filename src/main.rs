fn main() {
    let path = std::env::args().nth(1).expect("a task file");
    let source = laslab::task::Source::load(path.as_ref()).expect("a readable file");
    let reading = laslab::task::read(vec![source], &Default::default());
    let faults = laslab::ground::faults(&reading.task, &laslab::Cancel::new()).expect("clingo runs");
    for diagnostic in reading.diagnostics.iter().chain(&faults) {
        println!("{path}:{:?} {}", diagnostic.span.map(|span| reading.task.sources.position(span)), diagnostic.message);
    }
}
