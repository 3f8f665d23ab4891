// Package mutants measures false passes: it makes the expectations of passing cases false, and runs them.
// What is false follows from construction, or from a reading of the page that shares no code with Testhand.
package mutants
