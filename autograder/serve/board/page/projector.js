// The page for the projector.
"use strict";

/**
 * @param {ProjectorNews} news
 * @param {string} exercise
 */
function standingOf({progress, fastest, started}, exercise) {
    return {
        passed: 0,
        correct: 0,
        trying: 0,
        ...progress.find(counts => counts.exercise === exercise),
        exercise,
        started,
        fastest: fastest.filter(entry => entry.exercise === exercise),
    };
}

/** @param {ReturnType<typeof standingOf>} standing */
function drawStanding({exercise, passed, correct, trying, started, fastest}) {
    const pieces = Object.entries({passed, correct, trying}).map(([kind, count]) => {
        const piece = make(`span.${kind}`);
        piece.style.width = `${100 * count / Math.max(started, 1)}%`;
        return piece;
    });
    const podium = fastest.map(({nickname, speed}) => make("li", make("bdi", nickname), " ",
                                                           make("b", `${speed.toFixed(2)}×`)));
    return make("li", make("code", exercise), make("span.bar", ...pieces),
                make("span.tally", make("b", String(passed)), " passed"),
                podium.length > 0 && make("ol.fastest", ...podium));
}

/** @param {ProjectorNews} news */
function drawProjector(news) {
    const part = offerParts(news.parts, news.part);
    document.title = `Projector: ${news.title}`;
    byId("signed-in").style.setProperty("--exercises", String(part.exercises.length));
    setText(byId("title"), part.title);
    setText(byId("started"),
            `${news.title} · ${counted(news.started, "student has", "students have")} started`);
    drawList(byId("standings"), part.exercises.map(exercise => standingOf(news, exercise)),
             drawStanding);
    byId("speed-note").hidden = news.fastest.length === 0;
    drawList(byId("leaders"), news.leaders.map(leader => ({...leader, of: part.exercises.length})),
             ({nickname, passed, of}) =>
                 make("li", make("bdi", nickname), make("b", `${passed} of ${of}`)));
}

onChoosingPart(
    followServer(() => `api/projector?part=${encodeURIComponent(askedPart())}`, drawProjector));
