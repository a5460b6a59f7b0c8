//! `impasse serve`: the playground, on the loopback address.
//!
//! The server only guards and passes on. Each question is answered by a [`worker`] process of its own,
//! so that one that is abandoned, too slow or too large can be ended at once and leaves nothing behind.

mod assets;
mod http;
mod reply;
mod response;
mod worker;

use std::convert::Infallible;
use std::ffi::OsString;
use std::net::Ipv4Addr;
use std::sync::Arc;
use std::time::Duration;

use hyper::server::conn::http1;
use hyper::service::service_fn;
use hyper_util::rt::{TokioIo, TokioTimer};
use impasse_read::InputError;
use tokio::net::TcpListener;
use tokio::sync::Semaphore;

use super::session::print;
use super::{Status, flags};
use crate::Error;
use http::{MAX_SILENCE, Server};
use worker::Workers;

/// The most connections that are open at once.
const MAX_CONNECTIONS: usize = 128;
/// The most bytes in the head of a request.
const MAX_HEAD_BYTES: usize = 64 << 10;

#[derive(clap::Args)]
pub(super) struct Arguments {
    /// The port to listen on, or 0 for any that is free
    #[arg(long, default_value = "8157")]
    port: u16,
    /// The most time that one question may take
    #[arg(long, value_name = "SECONDS", default_value = "20", value_parser = flags::seconds)]
    time_limit: Duration,
    /// The most memory that one question may take
    #[arg(long, value_name = "MIB", default_value = "1024", value_parser = clap::value_parser!(u32).range(32..))]
    memory_limit: u32,
    /// How many questions are answered at once
    #[arg(long, value_name = "N", default_value = "2", value_parser = clap::value_parser!(u8).range(1..))]
    solves: u8,
    /// Answer one request from standard input; the server starts itself so
    #[arg(long, hide = true)]
    worker: bool,
}

impl Arguments {
    pub fn run(self, launcher: Option<Vec<OsString>>) -> Result<Status, Error> {
        if self.worker {
            return worker::work(self.time_limit, self.memory_limit);
        }
        let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build();
        runtime.map_err(|error| Error::io("start the server", &error))?.block_on(self.listen(launcher))
    }

    async fn listen(self, launcher: Option<Vec<OsString>>) -> Result<Status, Error> {
        let failure = |error: std::io::Error| match error.kind() {
            std::io::ErrorKind::AddrInUse => InputError::new(format!("port {} is in use", self.port))
                .help("give another with --port, or --port 0 for any that is free")
                .into(),
            _ => Error::io(format_args!("listen on port {}", self.port), &error),
        };
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, self.port)).await.map_err(failure)?;
        let address = listener.local_addr().map_err(failure)?;
        let workers = Workers::new(launcher, self.solves, self.time_limit, self.memory_limit)?;
        let server = Arc::new(Server { port: address.port(), workers });
        print(format_args!("The playground is at http://{address}/\nPress Ctrl-C to stop it.\n"))?;
        let connections = Arc::new(Semaphore::new(MAX_CONNECTIONS));
        loop {
            let place = Arc::clone(&connections).acquire_owned().await;
            let Ok((stream, _)) = listener.accept().await else {
                // Out of file descriptors, perhaps: some may be free in a moment.
                tokio::time::sleep(Duration::from_millis(100)).await;
                continue;
            };
            let server = Arc::clone(&server);
            tokio::spawn(async move {
                let service =
                    service_fn(|request| async { Ok::<_, Infallible>(server.respond(request).await) });
                let mut http = http1::Builder::new();
                http.timer(TokioTimer::new()).header_read_timeout(MAX_SILENCE).max_buf_size(MAX_HEAD_BYTES);
                // When the peer hangs up, this drops the response under way, and with it the worker.
                http.serve_connection(TokioIo::new(stream), service).await.ok();
                drop(place);
            });
        }
    }
}
