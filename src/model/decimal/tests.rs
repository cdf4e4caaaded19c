//! The word-at-a-time number readers against the plain ones.

use super::{Decimal, Measure, digits};
use crate::testing::model::seeded;
use proptest::prelude::*;

proptest! {
    #![proptest_config(seeded(2000))]

    #[test]
    fn digits_are_read_as_the_standard_library_reads_them(number in "[0-9]{1,19}", rest in "([^0-9].{0,8})?") {
        prop_assert_eq!(digits(format!("{number}{rest}").as_bytes()), (number.parse().unwrap(), number.len()));
    }

    #[test]
    fn the_usual_time_equals_the_general_one(text in "[0-9]{1,20}(\\.[0-9]{1,19})?(ns|us|ms|s|sec| ms)?", unit in "ticks|us|h") {
        let measure = Measure::named(unit.as_bytes()).unwrap();
        prop_assert_eq!(measure.read(text.as_bytes()), measure.read_any(text.as_bytes()));
    }

    #[test]
    fn the_short_way_equals_the_general_one(text in "-?[0-9]{0,21}(\\.[0-9]{0,12})?(e-?[0-9])?x?", shift in 0..10_u32) {
        prop_assert_eq!(Decimal::parse(text.as_bytes(), shift), Decimal::parse_any(text.as_bytes(), shift));
    }
}
