// What a page with exercises runs.
import { answersTo } from "./work/answers.js";
import { showExercise } from "./work/exercise.js";
import { showProgress } from "./work/progress.js";
import { showWordLists } from "./work/word-lists.js";

const chapter = JSON.parse(document.getElementById("chapter-data").textContent);
const answers = answersTo(chapter.steps);
const placeOf = (answer) => document.querySelector(`.answer[data-exercise="${answer.name}"]`);
const answersHere = answers.filter(placeOf);

const unchecked = () => answersHere.filter((answer) => answer.state === "not checked");
const checkEach = (some) => some.forEach((answer) => checks.get(answer)());
const checkThoseThatHadPassed = () => checkEach(unchecked().filter((answer) => answer.hasPassed));
const checks = new Map(
  answersHere.map((answer) => [answer, showExercise(placeOf(answer), answer, chapter.steps, checkThoseThatHadPassed)]),
);

showProgress(document.querySelector(".progress"), chapter, answers, answersHere, () => checkEach(unchecked()));
document.querySelectorAll(".word-lists").forEach(showWordLists);
