// Starts the staff's page.
"use strict";

function drawBoard() {
    const hands = lab.hands.filter(hand => !hand.is_lowered).length;
    document.title = `${hands ? `(${counted(hands, "hand")}) ` : ""}Board: ${lab.roster.title}`;
    setText(byId("title"), lab.roster.title);
    drawHands();
    drawStuck();
    drawCauses();
    drawQueue();
    drawGrid();
    drawStudent();
    advanceClocks();
}

prepareGrid();
prepareStudentDialog();
const refreshBoard = followServer(() => `api/board?after=${lab.serial}&roster=${lab.rosterTag}`,
                                  (/** @type {BoardNews} */ news) => {
                                      learn(news);
                                      drawBoard();
                                  });

/**
 * @param {string} path
 * @param {object} change
 */
async function tellServer(path, change) {
    await callServer(path, change).catch(error => alert(`Not done. ${describeTrouble(error)}`));
    refreshBoard();
}
