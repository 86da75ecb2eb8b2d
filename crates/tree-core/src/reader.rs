//! Reads the parts of an input in order: trees, counted lists and single numbers.

use std::ops::Range;

use crate::miscount::{self, CountedList};
use crate::numbers::Numbers;
use crate::{
    InputError, MAX_NODES, Noun, Source, Tree, TreeBuilder, grouped, lines, tr, translated,
};

/// The numbers that followed a count.
#[derive(Debug)]
pub struct List {
    /// The numbers, in input order.
    pub values: Vec<i64>,
    /// The token index of the first one, for [`Source::token_span`].
    pub first_token: usize,
}

impl List {
    /// Where its parts stand, to keep for later errors.
    pub fn places(&self) -> ListPlaces {
        ListPlaces(self.first_token)
    }
}

/// Where a [`List`] stands in its source.
#[derive(Clone, Copy, Debug)]
pub struct ListPlaces(usize);

impl ListPlaces {
    /// The bytes of the count.
    pub fn count(self, source: &Source) -> Range<usize> {
        source.token_span(self.0.saturating_sub(1))
    }

    /// The bytes of the item with this index, counted from 0.
    pub fn item(self, source: &Source, index: usize) -> Range<usize> {
        source.token_span(self.0 + index)
    }
}

/// Reads an input part by part. Line breaks carry no meaning, unless they show a number too many
/// or too few; then they help to find the line that holds it.
///
/// Finish with [`last_list`](Self::last_list) or [`last_number`](Self::last_number), which refuse
/// data that is left over.
///
/// ```
/// use tree_core::{Noun, Reader, Source};
///
/// let source = Source::new("example", "4\n2 1 3\n1\n2\n");
/// let mut reader = Reader::new(&source);
/// reader.list(Noun("key", "keys"))?;
/// let error = reader.last_list(Noun("deletion", "deletions")).unwrap_err();
/// assert_eq!(error.to_string(), "line 1 promises 4 keys, but line 2 has 3");
/// # Ok::<(), tree_core::InputError>(())
/// ```
pub struct Reader<'a> {
    source: &'a Source<'a>,
    numbers: Numbers<'a>,
    /// The token index at which a tree began.
    tree_start: Option<usize>,
    /// The lists that have more input after them.
    lists: Vec<CountedList>,
}

impl<'a> Reader<'a> {
    /// A reader at the start of `source`.
    pub fn new(source: &'a Source<'a>) -> Self {
        let numbers = Numbers::new(source.tokens());
        Self {
            source,
            numbers,
            tree_start: None,
            lists: Vec::new(),
        }
    }

    /// The source that is being read.
    pub fn source(&self) -> &'a Source<'a> {
        self.source
    }

    /// Reads a marked preorder: values in preorder, with `0` or `#` for each missing child.
    pub fn tree(&mut self) -> Result<Tree, InputError> {
        let start = self.numbers.taken;
        self.tree_start = Some(start);
        let mut builder = TreeBuilder::with_capacity(MAX_NODES.min(self.numbers.most_left() / 2));
        while builder.open_places() > 0 {
            let taken = builder.extend_marked(self.peek()?);
            if self.numbers.taken + taken == start {
                return Err(self.missing(translated("tree")));
            } else if taken == 0 {
                let tokens = start..self.numbers.taken;
                let error = miscount::unfinished_tree(self.source, tokens, builder.open_places());
                return Err(self.misread(error.early()));
            } else if builder.len() > MAX_NODES {
                return Err(self.too_many(translated("nodes"), start));
            }
            self.numbers.consume(taken);
        }
        Ok(builder.finish())
    }

    /// Reads a count and that many numbers, where more input is still to come.
    pub fn list(&mut self, noun: Noun) -> Result<List, InputError> {
        let list = self.count(noun)?;
        self.lists.push(list);
        self.items(list)
    }

    /// Reads a count and that many numbers, which must end the input.
    pub fn last_list(&mut self, noun: Noun) -> Result<List, InputError> {
        let list = self.count(noun)?;
        let items = self.items(list)?;
        if !self.peek()?.is_empty() {
            self.skip_the_rest()?;
            return Err(self.misread(list.against_the_rest(self.source)));
        }
        if !lines::plainly_agree(self.source, self.tree_start.is_none(), list.count)
            && self.last_count().is_some_and(|token| token != list.token)
            && let Some(slip) = self.miscount()
        {
            return Err(slip);
        }
        Ok(items)
    }

    /// Reads one number, which must end the input. `name` is what errors call it.
    pub fn last_number(&mut self, name: &str) -> Result<i64, InputError> {
        let number = self.number(name)?;
        if !self.peek()?.is_empty() {
            let name = translated(name);
            let error = InputError::new(tr!("data is left over after the {name}", name))
                .at(self.source.token_span(self.numbers.taken), tr!("left over"))
                .at(
                    self.source.token_span(self.numbers.taken - 1),
                    tr!("the {name}", name),
                );
            return Err(self.misread(error));
        }
        Ok(number)
    }

    /// Whether no token is left.
    pub fn is_at_end(&mut self) -> bool {
        self.numbers.peek().is_ok_and(<[i64]>::is_empty)
    }

    /// Whether what has been read fills its lines exactly, whatever is on the lines after them.
    pub fn has_read_whole_lines(&self) -> bool {
        let next = self.source.tokens().nth(self.numbers.taken);
        let last = self.source.token_span(self.numbers.taken.saturating_sub(1));
        let next = next.map(|next| next.map_or_else(|word| word.span, |token| token.span));
        next.is_none_or(|next| self.source.line_of(next.start) > self.source.line_of(last.start))
            && self.miscount().is_none()
    }

    /// Passes on an error about the values read, unless a wrong count explains it better.
    pub fn blame(&self, error: InputError) -> InputError {
        self.list_miscount().unwrap_or(error)
    }

    /// Reads one number, where more input is still to come. `name` is what errors call it.
    pub fn number(&mut self, name: &str) -> Result<i64, InputError> {
        let Some(&number) = self.peek()?.first() else {
            return Err(self.missing(translated(name)));
        };
        self.refuse_hash()?;
        self.numbers.consume(1);
        Ok(number)
    }

    fn count(&mut self, noun: Noun) -> Result<CountedList, InputError> {
        let token = self.numbers.taken;
        let things = translated(noun.1);
        let count = self.number(&tr!("count of {things}", things))?;
        if count < 0 {
            let cause = tr!(
                "the count of {things} is {count}, but cannot be negative",
                things,
                count
            );
            return Err(self.misread(InputError::new(cause).at(self.source.token_span(token), "")));
        }
        Ok(CountedList {
            token,
            count: usize::try_from(count).unwrap_or(usize::MAX),
            noun,
        })
    }

    fn items(&mut self, list: CountedList) -> Result<List, InputError> {
        let capacity = list.count.min(self.numbers.most_left()).min(MAX_NODES);
        let mut values = Vec::with_capacity(capacity);
        while values.len() < list.count {
            let batch = self.peek()?;
            let batch = &batch[..batch.len().min(list.count - values.len())];
            let taken = batch.len();
            if taken == 0 {
                return Err(self.misread(list.against_the_rest(self.source).early()));
            } else if values.len() + taken > MAX_NODES {
                return Err(self.too_many(translated(list.noun.1), list.token));
            }
            values.extend_from_slice(batch);
            self.refuse_hash()?;
            self.numbers.consume(taken);
        }
        Ok(List {
            values,
            first_token: list.token + 1,
        })
    }

    fn peek(&mut self) -> Result<&[i64], InputError> {
        let text = self.source.text();
        let marks_nulls = self.tree_start.is_some();
        self.numbers
            .peek()
            .map_err(|word| word.into_error(text, marks_nulls))
    }

    fn refuse_hash(&mut self) -> Result<(), InputError> {
        if !self.numbers.is_hash {
            return Ok(());
        }
        let error = InputError::new(tr!("`#` marks a missing child, but a number belongs here"));
        Err(self.misread(error.at(self.source.token_span(self.numbers.taken), "")))
    }

    fn missing(&mut self, name: &str) -> InputError {
        let cause = match (self.numbers.taken, self.tree_start) {
            (0, _) => tr!("the input is empty: it should start with the {name}", name),
            (_, Some(_)) => tr!("the {name} is missing after the tree", name),
            (_, None) => tr!("the {name} is missing", name),
        };
        let end = self.source.token_span(self.numbers.taken);
        let error = InputError::new(cause).at(end, tr!("the input ends here"));
        self.misread(error.hint(tr!("--help shows the input format")).early())
    }

    fn too_many(&self, things: &str, token: usize) -> InputError {
        InputError::new(tr!(
            "the input has more than {most} {things}, the limit",
            most = grouped(MAX_NODES),
            things
        ))
        .at(self.source.token_span(token), tr!("they start here"))
    }

    /// Gives the error for parts that do not add up. It prefers a plainer cause to `error`: an unreadable
    /// word further on, or an earlier line that holds too much or too little.
    fn misread(&mut self, error: InputError) -> InputError {
        if let Err(plainer) = self.skip_the_rest() {
            return plainer;
        }
        let ended_early = error.ended_early && !self.source.is_closed();
        match self.miscount() {
            // If the last list is all there, nothing more is going to come.
            Some(cause) => InputError {
                ended_early: ended_early && self.last_count().is_none(),
                ..cause
            },
            None => InputError {
                ended_early,
                ..error
            },
        }
    }

    /// Fails on an unreadable word, or on far too many numbers. This comes before any search for a
    /// miscounted line, which reads the input slowly and more than once.
    fn skip_the_rest(&mut self) -> Result<(), InputError> {
        let start = self.numbers.taken;
        while let count @ 1.. = self.peek()?.len() {
            self.numbers.consume(count);
            if self.numbers.taken - start > MAX_NODES {
                return Err(self.too_many(translated("further numbers"), start));
            }
        }
        Ok(())
    }

    fn miscount(&self) -> Option<InputError> {
        let in_tree = self
            .tree_start
            .and_then(|start| miscount::in_tree(self.source, start));
        in_tree.or_else(|| self.list_miscount())
    }

    fn list_miscount(&self) -> Option<InputError> {
        let last_count = || {
            self.last_count()
                .filter(|_| self.tree_start.is_none() && self.lists.len() == 1)
        };
        self.lists
            .iter()
            .find_map(|list| list.against_its_lines(self.source, last_count()))
    }

    fn last_count(&self) -> Option<usize> {
        lines::last_count(self.source, self.tree_start.is_none())
    }
}
