// What people are told on standard error. --quiet keeps only a drawn seed and warnings.
#pragma once

#include <string>

#include "request.h"

namespace triadic::cli {

void Introduce(const Request& request, triadic_engine* engine);
void Summarize(const Request& request, triadic_engine* engine);

// Prints the reader's doubts, which --quiet keeps.
void WarnOfInput(triadic_engine* engine);
void WarnOfInput(triadic_study* study);
void WarnOfInput(triadic_input* input);

// The time t, and any work that holds it up.
std::string Whereabouts(triadic_engine* engine);

}  // namespace triadic::cli
