//! Checks what a Java program takes from libraries, by naming it or by inheriting it.
//!
//! Each field and method that a class uses stands in its constant pool, and so does the target of each
//! method reference. But the pool names the class that the source names. That may be a class or an
//! interface of the program's own, behind which stands a method of a library.

use std::collections::HashMap;
use std::{fs, io, iter};

use cafebabe::MethodAccessFlags;
use cafebabe::constant_pool::ConstantPoolItem::{FieldRef, InterfaceMethodRef, MethodRef};
use itertools::{Itertools, chain};

use crate::build::disarm::{harmless, refusal};
use crate::build::folder::Folder;

/// A field or a method.
struct Member {
    /// Its class, such as `java/io/File`.
    class: String,
    /// Its name and its types, such as `exists()Z`.
    signature: String,
}

/// One of the program's own classes or interfaces.
struct Class {
    superclass: Option<String>,
    interfaces: Vec<String>,
    /// The signatures of its fields, and of its methods that have a body.
    defined: Vec<String>,
    used: Vec<Member>,
}

/// The program's classes, by their names.
struct Classes(HashMap<String, Class>);

/// Fails if a class in the folder may reach a member that is not known to be harmless. `ours` is the
/// Java file that we have put beside the source, if there is one.
pub(crate) fn check_classes(folder: &Folder, ours: Option<&str>) -> io::Result<()> {
    let our_class = ours.map(|file| file.trim_end_matches(".java"));
    let mut classes = HashMap::new();
    for entry in folder.path.read_dir()? {
        let path = entry?.path();
        let file = path.file_name().unwrap_or_default().to_string_lossy();
        let is_ours = file.split(['$', '.']).next() == our_class;
        if file.ends_with(".class") && !is_ours {
            let (name, class) = Class::read(&fs::read(&path)?).ok_or_else(|| refusal(&file))?;
            classes.insert(name, class);
        }
    }
    let is_harmful = |Member { class, signature }: &Member| {
        // An array's name starts with `[`.
        let is_a_librarys = !class.starts_with('[') && Some(&**class) != our_class;
        is_a_librarys && !harmless::IN_JAVA.allows(&format!("{class}.{signature}"))
    };
    let reachable = Classes(classes).reachable_members().into_iter();
    let names = reachable.filter(is_harmful).map(|member| member.name());
    names.min().map_or(Ok(()), |name| Err(refusal(&name)))
}

impl Member {
    /// The name as Java writes it. A constructor goes by the name of its class.
    fn name(&self) -> String {
        let own_name = self.signature.split(['(', '<', ':']).next();
        let name = format!("{}.{}", self.class, own_name.unwrap_or_default());
        name.trim_end_matches('.').replace('/', ".")
    }
}

impl Class {
    /// Gives the class with its name, or `None` if the bytes are no class file.
    fn read(bytes: &[u8]) -> Option<(String, Self)> {
        let file = cafebabe::parse_class(bytes).ok()?;
        let fields = file.fields.iter();
        let fields = fields.map(|field| format!("{}:{}", field.name, field.descriptor));
        let methods = file.methods.iter();
        let methods = methods
            .filter(|method| !method.access_flags.contains(MethodAccessFlags::ABSTRACT))
            .map(|method| format!("{}{}", method.name, method.descriptor));
        let used = file.constantpool_iter().filter_map(|item| {
            let (member, separator) = match item {
                FieldRef(field) => (field, ":"),
                MethodRef(method) | InterfaceMethodRef(method) => (method, ""),
                _ => return None,
            };
            let name = member.name_and_type.name;
            let types = member.name_and_type.descriptor;
            Some(Member {
                class: member.class_name.into_owned(),
                signature: format!("{name}{separator}{types}"),
            })
        });
        let class = Self {
            superclass: file.super_class.as_ref().map(ToString::to_string),
            interfaces: file.interfaces.iter().map(ToString::to_string).collect(),
            defined: chain(fields, methods).collect(),
            used: used.collect(),
        };
        Some((file.this_class.to_string(), class))
    }
}

impl Classes {
    /// Every member of a library that a use in the program may lead to.
    fn reachable_members(&self) -> Vec<Member> {
        let mut members = Vec::new();
        for used in self.0.values().flat_map(|class| &class.used) {
            let mut owners = Vec::new();
            if !self.0.contains_key(&used.class) {
                owners.push(used.class.as_str());
            }
            // The object may be of any class that has the named one among its supertypes.
            for name in self.0.keys() {
                let supertypes = self.supertypes(name);
                let is_inherited = !self.defines(name, &used.signature);
                if is_inherited && supertypes.contains(&used.class.as_str()) {
                    owners.extend(supertypes.iter().filter(|it| !self.0.contains_key(**it)));
                }
            }
            members.extend(owners.into_iter().unique().map(|owner| Member {
                class: owner.to_owned(),
                signature: used.signature.clone(),
            }));
        }
        members
    }

    /// Whether a class, or one of the program's own classes above it, has this member.
    fn defines(&self, name: &str, signature: &str) -> bool {
        let mut lineage = iter::successors(self.0.get(name), |class| {
            self.0.get(class.superclass.as_ref()?)
        });
        lineage.any(|class| class.defined.iter().any(|defined| defined == signature))
    }

    /// A class and all that it extends or implements, up to the first types of a library.
    fn supertypes<'a>(&'a self, name: &'a str) -> Vec<&'a str> {
        let mut found = Vec::new();
        let mut waiting = vec![name];
        while let Some(name) = waiting.pop() {
            found.push(name);
            if let Some(class) = self.0.get(name) {
                waiting.extend(chain(&class.superclass, &class.interfaces).map(String::as_str));
            }
        }
        found
    }
}
