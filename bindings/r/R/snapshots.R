tri_save <- function(engine, file = NULL) {
  saved <- .Call(c_save, engine, as_path(file))
  if (is.null(file)) saved else invisible(engine)
}

tri_load <- function(snapshot, memory_limit = NULL, threads = NULL, outline = NULL) {
  given <- list(memory_limit = memory_limit, threads = threads, outline = outline)
  options <- as_options("load", given)
  pass_on_warnings(.Call(c_load, as_path(snapshot), options), "draws")
}

tri_copy <- function(engine) .Call(c_copy, engine)

close.triadic_engine <- function(con, ...) invisible(.Call(c_close_engine, con))
