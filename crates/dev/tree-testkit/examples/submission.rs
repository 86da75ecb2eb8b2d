//! The test-only problem, solved from its statement alone.

fn main() {
    let text = std::io::read_to_string(std::io::stdin()).unwrap();
    let mut numbers: Vec<i64> = text
        .split_whitespace()
        .map(|word| word.parse().unwrap())
        .collect();
    let high = numbers.pop().unwrap();
    let low = numbers.pop().unwrap();
    numbers.retain(|&value| value != 0 && low <= value && value <= high);
    println!("{}", numbers.len());
}
