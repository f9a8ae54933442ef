// Signing in with a token, and asking the server for news again and again, for both pages.
"use strict";

const POLL_MILLISECONDS = 2000;
const PATIENCE_MILLISECONDS = 20000;

// The token lasts only as long as the tab, since lab computers are shared. Each page has its own.
const TOKEN_KEY = `token of ${location.pathname}`;

class Refusal extends Error {}

/** @param {string} problem Why the form is shown again, or "". */
function signOut(problem) {
    sessionStorage.removeItem(TOKEN_KEY);
    sessionStorage.setItem("problem", problem);
    location.reload(); // which leaves nothing of the class in the page
}

/**
 * @param {string} path Relative, so that a proxy may serve the board from a folder.
 * @param {object} [body] Makes it a POST.
 * @returns {Promise<any>}
 */
async function callServer(path, body) {
    const patience = new AbortController();
    setTimeout(() => patience.abort(), PATIENCE_MILLISECONDS);
    const reply = await fetch(path, {
        method: body ? "POST" : "GET",
        headers: {Authorization: `Bearer ${sessionStorage.getItem(TOKEN_KEY)}`},
        body: body && JSON.stringify(body),
        signal: patience.signal,
    });
    const json = await reply.json();
    if (reply.status === 401) {
        signOut(json.message);
    }
    if (!reply.ok) {
        throw new Refusal(json.message);
    }
    return json;
}

/** @param {unknown} error What callServer threw. */
function describeTrouble(error) {
    return error instanceof Refusal ? error.message : "The server does not answer.";
}

/** @param {string} typed */
function keepToken(typed) {
    const token = typed.trim();
    if (/^[!-~]+$/.test(token)) {
        sessionStorage.setItem(TOKEN_KEY, token);
    } else {
        setText(byId("sign-in-problem"), "A token is one word. Paste it without anything else.");
    }
}

// A link may end in #token=..., which saves typing on a phone. Browsers never send that part.
function takeTokenFromAddress() {
    const token = new URLSearchParams(location.hash.slice(1)).get("token");
    if (token) {
        history.replaceState(null, "", location.pathname + location.search);
        keepToken(token);
    }
}

/**
 * Asks for a token if there is none, and then keeps the page up to date.
 * @template News
 * @param {() => string} path What to ask for next.
 * @param {(news: News) => void} show
 * @returns {() => void} A function that asks at once.
 */
function followServer(path, show) {
    let timer = 0, latestAsked = 0, lastHeard = "";

    function askLater() {
        timer = setTimeout(ask, POLL_MILLISECONDS);
    }

    async function ask() {
        clearTimeout(timer);
        const isSignedIn = sessionStorage.getItem(TOKEN_KEY) !== null;
        byId("sign-in").hidden = isSignedIn;
        if (!isSignedIn || document.hidden) {
            return;
        }
        const asked = ++latestAsked;
        const news = await callServer(path()).catch(error => new Error(describeTrouble(error)));
        if (asked !== latestAsked) {
            return;
        }
        askLater();
        const hasFailed = news instanceof Error;
        setText(byId("trouble"), hasFailed ? `${news.message} ${lastHeard}Trying again.` : "");
        if (!hasFailed) {
            lastHeard = `This is how things stood at ${new Date().toLocaleTimeString()}. `;
            byId("signed-in").hidden = false;
            show(news);
        }
    }

    byId("sign-in").addEventListener("submit", event => {
        event.preventDefault();
        keepToken(field("token").value);
        field("token").value = "";
        ask();
    });
    byId("sign-out").addEventListener("click", () => signOut(""));
    document.addEventListener("visibilitychange", ask);
    window.addEventListener("hashchange", () => {
        takeTokenFromAddress();
        ask();
    });
    setText(byId("sign-in-problem"), sessionStorage.getItem("problem") ?? "");
    sessionStorage.removeItem("problem");
    takeTokenFromAddress();
    ask();
    return ask;
}
