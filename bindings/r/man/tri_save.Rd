\name{tri_save}
\alias{tri_save}
\alias{tri_load}
\alias{tri_copy}
\alias{close.triadic_engine}
\title{Save, Copy and Free Engines}
\description{
A snapshot holds the network, its parameters and its timeline. Going on from one, in any language,
gives exactly what never stopping would have. A file is replaced wholly and durably, or not at all.

\code{saveRDS}, \code{save} and the parallel package carry an engine whole too, by way of a snapshot
in memory, unless they are given \code{version = 2}.

The collector frees an engine but cannot see its size, so \code{close} a large one when you are
done.
}
\usage{
tri_save(engine, file = NULL)
tri_load(snapshot, memory_limit = NULL, threads = NULL, outline = NULL)
tri_copy(engine)
\method{close}{triadic_engine}(con, ...)
}
\arguments{
\item{engine, con}{A growth or a stream.}
\item{file}{A path, or \code{NULL} for a raw vector.}
\item{snapshot}{A path or a raw vector.}
\item{memory_limit}{The most memory to use, such as \code{"4G"}.}
\item{threads}{The most threads to use.}
\item{outline}{If \code{TRUE}, it loads at once, with only its spectrum, summary and parameters.}
\item{\dots}{Not used.}
}
\value{
An engine, or from \code{tri_save} without a file, a raw vector.
}
\examples{
g <- tri_grow_to(tri_growth(seed = 1), 1000)
file <- tempfile()
tri_save(g, file)
close(g)
tri_grow_to(tri_load(file), 2000) |> print()
}
