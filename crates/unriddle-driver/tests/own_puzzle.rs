//! What the reports say when the code of a user's puzzle fails, or is wrong.

use unriddle_driver::{Report, Status, solve};
use unriddle_kit::{
    Check, Context, Fault, Info, Kind, Layout, Limits, Parse, Proof, Puzzle, Registry, Stop,
    Violation,
};

/// The answer is 7. The text says how the solver behaves.
struct Seven(String);

impl Parse for Seven {
    const INFO: Info = Info::unique("seven");
    const LAYOUT: Layout = Layout::Lines;

    fn parse(text: &str) -> Result<Self, Fault> {
        Ok(Self(text.trim().to_owned()))
    }
}

impl Puzzle for Seven {
    type Answer = u8;

    fn parse_answer(&self, text: &str) -> Result<u8, Fault> {
        text.trim().parse().map_err(|_| Fault::new("give a number"))
    }

    fn write_answer(&self, answer: &u8) -> String {
        answer.to_string()
    }

    fn check(&self, &answer: &u8) -> Check {
        Check::new((answer != 7).then(|| Violation::new("the number", "it is not 7")))
    }

    fn solve(&self, cx: &mut Context<u8>) -> Result<Proof, Stop> {
        let mut answers = match self.0.as_str() {
            "right" => vec![7],
            "wrong" => vec![8],
            "twice" => vec![7, 7],
            "fail" => return Err(Stop::failed("the table of sevens is missing")),
            _ => panic!("on purpose"),
        };
        cx.list(|_| Ok(answers.pop()))
    }
}

fn reports(text: &str) -> Vec<Report> {
    solve(&Registry::new().with(Kind::of::<Seven>()), text, Limits::none())
}

#[test]
fn an_error_of_the_puzzle_reaches_the_report() {
    let report = &reports("fail")[0];
    assert_eq!(report.status, Status::Invalid);
    assert!(report.error.as_ref().unwrap().contains("the table of sevens is missing"));
}

#[test]
fn a_wrong_solver_is_blamed_by_its_name_and_the_batch_goes_on() {
    let reports = reports("wrong\ntwice\npanic\nright\n");
    for (report, cause) in reports.iter().zip(["it is not 7", "twice", "panicked"]) {
        let error = report.error.as_ref().unwrap();
        assert!(error.contains("a bug in the seven solver") && error.contains(cause), "{error}");
        assert!(!error.contains("unriddle") && report.solution.is_none());
    }
    assert_eq!((reports[3].status, reports[3].solution.as_deref()), (Status::Unique, Some("7")));
}
