// What a page with exercises runs.
import { Answer } from "./work/answers.js";
import { showExercise } from "./work/exercise.js";
import { showProgress } from "./work/progress.js";
import { showWordLists } from "./work/word-lists.js";

const chapter = JSON.parse(document.getElementById("chapter-data").textContent);
const answers = chapter.steps.filter((step) => step.exercise).map((step) => new Answer(step));
const placeOf = (answer) => document.querySelector(`.answer[data-exercise="${answer.name}"]`);
const answersHere = answers.filter(placeOf);

for (const answer of answersHere) showExercise(placeOf(answer), answer, chapter.steps);
showProgress(document.querySelector(".progress"), chapter, answers, answersHere);
document.querySelectorAll(".word-lists").forEach(showWordLists);
