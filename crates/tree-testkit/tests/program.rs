//! The shared tests hold for a problem that is unlike the real ones.

tree_testkit::shared_tests!(tree_testkit::CountBetween);
