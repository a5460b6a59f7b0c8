//! The process that answers one request, and the server's hold on it.
//!
//! A worker reads the request as one line, and prints the reply. It watches its own memory, and ends
//! when its standard input closes, so that none outlives a server that was killed.

use std::ffi::OsString;
use std::io::{self, Read};
use std::process::Stdio;
use std::time::Duration;

use hyper::StatusCode;
use serde::{Deserialize, Serialize};
use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::process::Command;
use tokio::sync::Semaphore;
use tokio::time::timeout;

use super::reply::{self, Posted};
use super::response::Refusal;
use crate::Error;
use crate::cli::Status;
use crate::cli::session::print_with;
use crate::playground::{Playground, Request};

/// The most bytes in a reply.
const MAX_REPLY_BYTES: usize = 32 << 20;
/// How long a question waits for its turn.
const MAX_WAIT: Duration = Duration::from_secs(2);
/// How long past the time limit a worker may take to explain and draw.
const GRACE: Duration = Duration::from_secs(5);
/// How often a worker looks at its memory.
const WATCH: Duration = Duration::from_millis(5);
const OUT_OF_MEMORY: Status = Status(75);

/// What a worker is to answer.
#[derive(Serialize, Deserialize)]
pub(super) enum Job {
    Posted(Box<Posted>),
    Page(Request),
}

pub(super) struct Workers {
    /// The words that start this program.
    launcher: Vec<OsString>,
    places: Semaphore,
    time_limit: Duration,
    /// In MiB.
    memory_limit: u32,
}

impl Workers {
    pub fn new(
        launcher: Option<Vec<OsString>>,
        places: u8,
        time_limit: Duration,
        memory_limit: u32,
    ) -> Result<Self, Error> {
        let launcher = match launcher {
            Some(words) => words,
            None => vec![
                std::env::current_exe()
                    .map_err(|error| Error::io("find the impasse program", &error))?
                    .into(),
            ],
        };
        Ok(Self { launcher, places: Semaphore::new(places.into()), time_limit, memory_limit })
    }

    /// The reply, or the JSON of a fault in the question. Dropping this future kills the worker.
    pub async fn answer(&self, job: &Job) -> Result<Result<Vec<u8>, Vec<u8>>, Refusal> {
        let past = |limit: String| {
            let message =
                format!("this is past the playground's limit of {limit}; the command line has more room");
            Refusal(StatusCode::UNPROCESSABLE_ENTITY, message)
        };
        let fault =
            |cause: String| Refusal(StatusCode::INTERNAL_SERVER_ERROR, format!("the solver failed: {cause}"));
        let _place = timeout(MAX_WAIT, self.places.acquire()).await.map_err(|_| {
            Refusal(
                StatusCode::SERVICE_UNAVAILABLE,
                "the server is busy with other questions; try again".to_owned(),
            )
        })?;
        let ran = timeout(self.time_limit.saturating_add(GRACE), self.run(job)).await;
        let (status, reply) = ran
            .map_err(|_| past(format!("{} seconds", self.time_limit.as_secs_f64())))?
            .map_err(|error| fault(error.to_string()))?;
        match status {
            _ if reply.len() > MAX_REPLY_BYTES => {
                Err(past(format!("{} MiB for an answer", MAX_REPLY_BYTES >> 20)))
            }
            Some(Status::ANSWERED) => Ok(Ok(reply)),
            Some(Status::BAD_INPUT) => Ok(Err(reply)),
            Some(OUT_OF_MEMORY) => Err(past(format!("{} MiB of memory", self.memory_limit))),
            _ => Err(fault("it stopped with no answer".to_owned())),
        }
    }

    async fn run(&self, job: &Job) -> io::Result<(Option<Status>, Vec<u8>)> {
        let (program, words) = self.launcher.split_first().ok_or(io::ErrorKind::NotFound)?;
        let mut child = Command::new(program)
            .args(words)
            .args(["serve", "--worker", "--time-limit", &self.time_limit.as_secs_f64().to_string()])
            .args(["--memory-limit", &self.memory_limit.to_string()])
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .kill_on_drop(true)
            .spawn()?;
        let (mut input, output) =
            child.stdin.take().zip(child.stdout.take()).ok_or(io::ErrorKind::BrokenPipe)?;
        input.write_all((serde_json::to_string(job)? + "\n").as_bytes()).await?;
        let mut reply = Vec::new();
        output.take(MAX_REPLY_BYTES as u64 + 1).read_to_end(&mut reply).await?;
        let status = child.wait().await?.code().and_then(|code| code.try_into().ok());
        Ok((status.map(Status), reply))
    }
}

/// The whole life of a worker.
pub(super) fn work(time_limit: Duration, memory_limit: u32) -> Result<Status, Error> {
    let unread = |error: io::Error| Error::io("read the request", &error);
    let mut line = String::new();
    io::stdin().read_line(&mut line).map_err(unread)?;
    let job: Job = serde_json::from_str(&line).map_err(|error| unread(error.into()))?;
    std::thread::spawn(|| {
        io::stdin().read_to_end(&mut Vec::new()).ok();
        std::process::exit(Status::UNKNOWN.0.into());
    });
    std::thread::spawn(move || {
        while memory_stats::memory_stats().is_none_or(|used| used.physical_mem >> 20 < memory_limit as usize)
        {
            std::thread::sleep(WATCH);
        }
        std::process::exit(OUT_OF_MEMORY.0.into());
    });
    let replied = match job {
        Job::Posted(posted) => {
            posted.reply(time_limit).map_err(|error| reply::fault(&posted, &error).to_string())
        }
        Job::Page(request) => Playground::new(time_limit).respond_to(&request),
    };
    let (status, reply) = match replied {
        Ok(reply) => (Status::ANSWERED, reply),
        Err(fault) => (Status::BAD_INPUT, fault.into_bytes()),
    };
    print_with(|out| out.write_all(&reply)).map(|()| status)
}
