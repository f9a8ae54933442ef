// Which of a challenge's steps an answer is as fast as. It carries no points.
#ifndef GRADE_CLIMB_H
#define GRADE_CLIMB_H

#include "book/book.h"
#include "result/result.h"

// As a part of the reference's: measured, or else forecast. 0 if neither is known.
double speed_over_reference(const Result *result);

// What the manifest has for this step: measured or forecast, as the result's speed is.
double speed_of_stair(const Stair *stair, const Result *result);

// NULL if the exercise has no steps, or nothing is known of the answer's speed.
const Climb *climb_of(const Exercise *exercise, const Result *result);

#endif
