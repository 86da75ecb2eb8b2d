//! The lists of what an edited program may take from libraries.

use std::sync::LazyLock;

use glob::Pattern;

pub(super) static IN_C: LazyLock<List> =
    LazyLock::new(|| List::parse(include_str!("../../../support/harmless-c.txt")));
pub(super) static IN_JAVA: LazyLock<List> =
    LazyLock::new(|| List::parse(include_str!("../../../support/harmless-java.txt")));

pub(super) struct List(Vec<Rule>);

struct Rule {
    pattern: Pattern,
    allows: bool,
}

impl List {
    fn parse(text: &str) -> Self {
        let lines = text.lines().filter(|line| !line.starts_with('#'));
        let rules = lines.flat_map(str::split_whitespace).map(|word| Rule {
            pattern: Pattern::new(word.trim_start_matches('!')).expect("a test reads each list"),
            allows: !word.starts_with('!'),
        });
        Self(rules.collect())
    }

    /// Whether the last pattern that fits the name allows it. A name that none fits is refused.
    pub(super) fn allows(&self, name: &str) -> bool {
        let last = self.0.iter().rfind(|rule| rule.pattern.matches(name));
        last.is_some_and(|rule| rule.allows)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Real names that write, remove or start something, or that can reach what does.
    const HARMFUL_IN_C: &str = "open open64 creat mkdir popen execl fork dlsym syscall truncate \
        __open_2 __open64_2 __openat_2 __xmknod __fork __vfork __clone __libc_system __syslog_chk \
        _IO_fopen _IO_popen _IO_file_open _IO_proc_open _wfopen _wremove _mkdir DeleteFileA \
        _ZNSt10filesystem6removeERKNS_7__cxx114pathE _ZNSt3__14__fs10filesystem8__removeERKNS1_4pathE \
        _ZNSt13basic_filebufIcSt11char_traitsIcEE4openEPKwSt13_Ios_Openmode \
        _ZNSt3__113basic_filebufIcNS_11char_traitsIcEEE4openEPKwj";
    const HARMFUL_IN_JAVA: &str = "java/io/File.delete()Z java/io/File.setReadOnly()Z \
        java/io/RandomAccessFile.<init>(Ljava/io/File;Ljava/lang/String;)V \
        java/nio/file/Files.delete(Ljava/nio/file/Path;)V java/lang/ProcessBuilder.start()V \
        java/lang/Runtime.exec(Ljava/lang/String;)V java/lang/Runtime.load(Ljava/lang/String;)V \
        java/lang/System.loadLibrary(Ljava/lang/String;)V java/lang/Class.forName(Ljava/lang/String;)V \
        java/lang/ClassLoader.loadClass(Ljava/lang/String;)V java/lang/ModuleLayer.boot()V \
        java/lang/reflect/Method.invoke()V java/lang/invoke/MethodHandles.lookup()V \
        java/util/logging/FileHandler.<init>()V java/util/prefs/Preferences.userRoot()V \
        java/util/spi/ToolProvider.run()I java/util/ServiceLoader.load(Ljava/lang/Class;)V \
        java/io/FileOutputStream.<init>(Ljava/lang/String;)V java/io/FileWriter.<init>(Ljava/io/File;)V \
        java/io/PrintWriter.<init>(Ljava/lang/String;)V java/io/PrintWriter.<init>(Ljava/io/File;)V \
        java/io/PrintStream.<init>(Ljava/lang/String;)V java/io/PrintStream.<init>(Ljava/io/File;)V \
        java/util/Formatter.<init>(Ljava/lang/String;)V java/util/Formatter.<init>(Ljava/io/File;)V";

    fn lists() -> [(&'static List, Vec<&'static str>); 2] {
        [(&*IN_C, HARMFUL_IN_C), (&*IN_JAVA, HARMFUL_IN_JAVA)]
            .map(|(list, names)| (list, names.split_whitespace().collect()))
    }

    #[test]
    fn harmful_names_are_refused() {
        for (list, harmful) in lists() {
            for name in harmful {
                assert!(!list.allows(name), "{name}");
            }
        }
    }

    #[test]
    fn each_pattern_that_refuses_stops_a_real_name() {
        for (list, harmful) in lists() {
            for Rule { pattern, .. } in list.0.iter().filter(|rule| !rule.allows) {
                assert!(harmful.iter().any(|it| pattern.matches(it)), "{pattern}");
            }
        }
    }

    #[test]
    fn each_pattern_that_allows_lets_a_name_through() {
        for (list, _) in lists() {
            for Rule { pattern, .. } in list.0.iter().filter(|rule| rule.allows) {
                // Of the letters in brackets, the first is taken.
                let pieces = pattern.as_str().split(['[', ']']).enumerate();
                let pieces =
                    pieces.map(|(at, piece)| if at % 2 == 0 { piece } else { &piece[..1] });
                let name = String::from_iter(pieces).replace('*', "x");
                assert!(list.allows(&name), "{pattern}");
            }
        }
    }
}
