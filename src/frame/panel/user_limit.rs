//! The user limit, worked out with the numbers of the moment.

use super::{
    LEFT, RIGHT, TOP, heading,
    working::{self, Row},
};
use crate::{
    frame::{
        Rect,
        layout::PANEL,
        picture::{Layer, Pen},
        rich::{Rich, body, em},
        view::View,
    },
    language::Language,
    naming::decimal,
    policy::{Amount, UserLimit},
    scene::{Calculator, Formula, Term},
    trace::UserId,
};

const TERMS: [Term; 6] =
    [Term::Capacity, Term::Current, Term::Share, Term::Cap, Term::Base, Term::Limit];

fn name_of(term: Term, language: Language) -> &'static str {
    match term {
        Term::Capacity => language.pick("capacity", "容量"),
        Term::Current => language.pick("current", "当前容量"),
        Term::Share => language.pick("share", "份额"),
        Term::Cap => language.pick("cap", "封顶"),
        Term::Base => language.pick("base", "基数"),
        Term::Limit => language.pick("limit", "上限"),
    }
}

fn value_of(view: &View, limit: &UserLimit, term: Term) -> String {
    view.figure(match term {
        Term::Capacity => limit.capacity,
        Term::Current => limit.current,
        Term::Share => limit.share,
        Term::Cap if limit.factor == -1.0 => return "∞".into(),
        Term::Cap => limit.cap,
        Term::Base => limit.base,
        Term::Limit => limit.limit,
    })
}

pub fn draw(pen: &mut Pen, view: &View, user: UserId) {
    let (language, limit) = (view.language, view.user_at(user).limit);
    let (name, unit, step) =
        (view.user_name(user), view.unit.name(), view.figure(limit.minimum_allocation));
    let aside = match view.trace.calculator {
        Calculator::Memory => {
            tr!(language, "in {unit}; minimum allocation {step}", "单位 {unit}；最小分配 {step}")
        }
        Calculator::Dominant => tr!(
            language,
            "memory in {unit}; vcores count too",
            "内存，单位 {unit}；vcore 也参与比较"
        ),
    };
    heading(pen, view, tr!(language, "{name}’s limit", "{name} 的上限"), aside);

    let is_taught = |term: Term| !view.direction.hidden_terms.contains(&term);
    let taught: Vec<Term> = TERMS.into_iter().filter(|term| is_taught(*term)).collect();
    let decider = Some(limit.decided_by).filter(|term| is_taught(*term) && is_taught(Term::Base));
    let lit = view.direction.focus.term.or(decider).or(taught.last().copied());
    let is_contest = is_taught(Term::Share) && is_taught(Term::Cap);
    let rows: Vec<Row> = taught
        .into_iter()
        .map(|term| Row {
            is_lit: Some(term) == lit,
            is_result: term == Term::Limit,
            ..row(view, &limit, term, is_contest)
        })
        .collect();
    working::draw(pen, view, &rows);
}

fn row(view: &View, limit: &UserLimit, term: Term, is_contest: bool) -> Row {
    let language = view.language;
    let figure = |amount: Amount| em(view.figure(amount));
    let number = |value: f32| em(decimal(value.into(), 2));
    let is_article = limit.formula == Formula::Article;
    let (step, capacity, used) =
        (figure(limit.minimum_allocation), figure(limit.capacity), figure(limit.queue_used));

    let is_tied = limit.share.memory_mb == limit.cap.memory_mb;
    let decides = is_contest && !is_tied && term == limit.decided_by;
    let mut details = Vec::new();
    let (expression, note) = match term {
        Term::Capacity => {
            let guarantee = figure(limit.guarantee);
            let expression =
                if is_article || limit.guarantee.memory_mb >= limit.minimum_allocation.memory_mb {
                    tr!(language, "the queue’s guarantee", "队列的保证容量")
                } else {
                    tr!(
                        language,
                        "max(guarantee {guarantee}, {step})",
                        "max(保证容量 {guarantee}, {step})"
                    )
                };
            (
                expression,
                tr!(language, "the queue’s share of the cluster", "队列在集群里分到的那一份"),
            )
        }
        Term::Current if !limit.is_at_capacity => (
            tr!(language, "the capacity, {capacity}", "即容量 {capacity}"),
            tr!(language, "the queue uses only {used} of it", "队列只用了 {used}，还没用满"),
        ),
        Term::Current => (
            if is_article {
                tr!(language, "queue use {used}", "队列已用 {used}")
            } else {
                tr!(language, "queue use {used} + {step}", "队列已用 {used} + {step}")
            },
            tr!(language, "past its capacity, use is what counts", "容量用满以后，按实际用量算"),
        ),
        Term::Share => {
            details = shares(view, limit);
            let note = if decides {
                tr!(language, "smaller than the cap, so it decides", "比封顶小，所以由它决定")
            } else {
                tr!(language, "an even split, but never below a floor", "按权重平分，但有一个下限")
            };
            (tr!(language, "the larger of", "取下面两者中的较大值"), note)
        }
        Term::Cap if limit.factor == -1.0 => {
            ("user-limit-factor −1".into(), tr!(language, "−1 turns the cap off", "−1 表示不封顶"))
        }
        Term::Cap if limit.guarantee == Amount::ZERO => (
            tr!(language, "the queue’s maximum", "队列的最大容量"),
            tr!(language, "there is no guarantee to multiply", "保证容量为 0，系数不起作用"),
        ),
        Term::Cap => (
            format!("{capacity} × user-limit-factor {}", number(limit.factor)),
            if decides {
                tr!(language, "smaller than the share, so it decides", "比份额小，所以由它决定")
            } else {
                tr!(language, "the most that one user may have", "单个用户最多能拿到这么多")
            },
        ),
        Term::Base => {
            let smaller =
                figure(if limit.decided_by == Term::Cap { limit.cap } else { limit.share });
            let note = if is_contest {
                tr!(
                    language,
                    "the smaller of share and cap, rounded up",
                    "份额和封顶取较小值，再向上取整"
                )
            } else {
                tr!(language, "memory is handed out in whole steps", "内存只按最小分配单位整块发放")
            };
            (
                tr!(
                    language,
                    "{smaller} rounded up in steps of {step}",
                    "{smaller} 向上取整到 {step} 的倍数"
                ),
                note,
            )
        }
        Term::Limit => weighted(view, limit),
    };
    Row {
        details,
        note,
        ..Row::new(name_of(term, language), expression, value_of(view, limit, term))
    }
}

fn shares(view: &View, limit: &UserLimit) -> Vec<(String, bool)> {
    let figure = |amount: Amount| em(view.figure(amount));
    let (current, active, step) =
        (figure(limit.current), figure(limit.active_used), figure(limit.minimum_allocation));
    let weights = em(decimal(limit.active_weights.into(), 2));
    let even = match limit.formula {
        _ if limit.active_weights <= 0.0 => {
            tr!(view.language, "nothing to split: no user is asking", "没有活跃用户，不参与平分")
        }
        Formula::Article => tr!(
            view.language,
            "{current} ÷ active users’ weights {weights}",
            "{current} ÷ 活跃用户权重和 {weights}"
        ),
        Formula::Hadoop => tr!(
            view.language,
            "(active use {active} + {step}) ÷ weights {weights}",
            "(活跃用户已用 {active} + {step}) ÷ 权重和 {weights}"
        ),
    };
    let percent = em(format!("{}%", decimal(limit.minimum_percent.into(), 1)));
    let floor = format!("{current} × minimum-user-limit-percent {percent}");
    vec![(even, limit.even_share != limit.share), (floor, limit.minimum_share != limit.share)]
}

fn weighted(view: &View, limit: &UserLimit) -> (String, String) {
    let language = view.language;
    let (base, weight) = (em(view.figure(limit.base)), em(decimal(limit.weight.into(), 2)));
    let product_mb = (limit.base.memory_mb as f32 * limit.weight) as i64;
    let note = if product_mb > limit.limit.memory_mb {
        let (product, step) = (view.unit.figure(product_mb), view.figure(limit.minimum_allocation));
        tr!(
            language,
            "{product}, rounded down in steps of {step}",
            "得 {product}，向下取整到 {step} 的倍数"
        )
    } else if view.listed_users.iter().all(|user| view.user_at(*user).limit.weight == 1.0) {
        tr!(language, "what each heartbeat checks use against", "每次心跳都拿已用量和它比")
    } else {
        tr!(language, "one base for all, times each user’s weight", "同一个基数，乘以各自的权重")
    };
    (tr!(language, "{base} × weight {weight}", "{base} × 权重 {weight}"), note)
}

/// The article's steps beside Hadoop's, with what Hadoop does otherwise at each.
pub fn both(pen: &mut Pen, view: &View, user: UserId) {
    const PITCH: f32 = 76.0;
    let (palette, language) = (view.palette, view.language);
    let name = view.user_name(user);
    heading(
        pen,
        view,
        tr!(language, "{name}’s limit, both ways", "两种算法下 {name} 的上限"),
        super::in_unit(view),
    );
    let [article, hadoop] = [Formula::Article, Formula::Hadoop]
        .map(|formula| view.trace.user_limit_under(formula, view.queue, user, view.moment));
    let article_right = RIGHT - 170.0;
    pen.group("article").text_before(
        article_right,
        TOP + 36.0,
        &body().bold(language.pick("article", "文章"), palette.operand),
    );
    pen.group("hadoop").text_before(RIGHT, TOP + 36.0, &body().bold("Hadoop 3", palette.limit));
    let step = view.figure(hadoop.minimum_allocation);
    for (term, row) in TERMS.into_iter().zip(0..) {
        let top = TOP + 56.0 + row as f32 * PITCH;
        let baseline = top + PITCH / 2.0 + 10.0;
        if view.direction.focus.term.unwrap_or(Term::Limit) == term {
            pen.group("wash").on(Layer::Tray).fill(
                Rect::new(PANEL.x, top + 3.0, PANEL.width, PITCH - 6.0),
                14.0,
                palette.wash,
            );
        }
        let difference = match term {
            Term::Capacity => tr!(language, "at least {step}", "至少 {step}"),
            Term::Current => tr!(language, "adds {step} when full", "用满后再加 {step}"),
            Term::Share => tr!(language, "splits the active use", "只分活跃用户的用量"),
            Term::Limit => tr!(language, "rounds down again", "再向下取整一次"),
            Term::Cap | Term::Base => String::new(),
        };
        let (left, right) = (value_of(view, &article, term), value_of(view, &hadoop, term));
        let colour = if left == right { palette.operand } else { palette.limit };
        let mut pen = pen.group(term);
        pen.text(LEFT, baseline, &body().bold(name_of(term, language), palette.text));
        let left = Rich::new(30.0).bold(left, palette.operand).fitted(150.0);
        pen.text_before(article_right, baseline, &left);
        pen.text_before(RIGHT, baseline, &Rich::new(30.0).bold(right, colour).fitted(155.0));
        pen.text(
            LEFT + 136.0,
            baseline,
            &body()
                .plain(difference, palette.muted)
                .fitted(article_right - left.width() - LEFT - 152.0),
        );
    }
}
