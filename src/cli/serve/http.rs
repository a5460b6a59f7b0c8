//! The routes, and what a request must be like to reach one.

use std::time::Duration;

use http_body_util::{BodyExt, Full, Limited};
use hyper::body::{Body, Bytes, Incoming};
use hyper::header::{self, HeaderName, HeaderValue};
use hyper::{Method, Request, StatusCode};
use serde::de::DeserializeOwned;
use serde_json::json;

use super::reply::Posted;
use super::response::{JSON, Refusal, media_type};
use super::worker::{Job, Workers};
use super::{assets, reply};

/// The most bytes in the body of a request.
const MAX_BODY_BYTES: usize = 256 << 10;
/// How long the head of a request, and then its body, may take to arrive.
pub(super) const MAX_SILENCE: Duration = Duration::from_secs(10);

type Response = hyper::Response<Full<Bytes>>;

pub(super) struct Server {
    pub port: u16,
    pub workers: Workers,
}

impl Server {
    pub async fn respond(&self, request: Request<Incoming>) -> Response {
        self.route(request).await.unwrap_or_else(|Refusal(status, message)| {
            response(status, JSON, json!({"error": {"message": message}}).to_string())
        })
    }

    async fn route(&self, request: Request<Incoming>) -> Result<Response, Refusal> {
        self.admit(&request)?;
        let is_reading = matches!(*request.method(), Method::GET | Method::HEAD);
        match (request.uri().path(), assets::find(request.uri().path())) {
            ("/api/answer", _) if request.method() == Method::POST => self.answer(request).await,
            ("/api/page", _) if request.method() == Method::POST => self.tell_page(request).await,
            ("/api/examples", _) if is_reading => {
                Ok(response(StatusCode::OK, JSON, reply::examples().to_string()))
            }
            (_, Some((kind, text))) if is_reading => Ok(response(StatusCode::OK, kind, text)),
            ("/api/answer" | "/api/page" | "/api/examples", _) | (_, Some(_)) => {
                Err(Refusal::of(StatusCode::METHOD_NOT_ALLOWED, "this address does not take that method"))
            }
            _ => Err(Refusal::of(StatusCode::NOT_FOUND, "there is nothing at this address")),
        }
    }

    /// Another site can make a browser send requests here, but not with our own name as Host and Origin.
    fn admit(&self, request: &Request<Incoming>) -> Result<(), Refusal> {
        let is_ours = |authority: &str| {
            let (host, port) = authority.split_once(':').unwrap_or((authority, "80"));
            (host == "127.0.0.1" || host.eq_ignore_ascii_case("localhost")) && port == self.port.to_string()
        };
        let all_ours = |name: HeaderName, scheme: &str| {
            let mut values = request.headers().get_all(name).into_iter();
            values.all(|value| {
                value.to_str().ok().and_then(|text| text.strip_prefix(scheme)).is_some_and(is_ours)
            })
        };
        let target_is_ours = request.uri().authority().is_none_or(|authority| is_ours(authority.as_str()));
        if !(request.headers().contains_key(header::HOST) && all_ours(header::HOST, "") && target_is_ours) {
            Err(Refusal::of(StatusCode::FORBIDDEN, "the Host is not this server's own address"))
        } else if !all_ours(header::ORIGIN, "http://") {
            Err(Refusal::of(StatusCode::FORBIDDEN, "the Origin is not this server's own page"))
        } else {
            Ok(())
        }
    }

    async fn answer(&self, request: Request<Incoming>) -> Result<Response, Refusal> {
        let posted: Box<Posted> = parsed(request).await?;
        if !posted.has_one_question() {
            return Err(Refusal::of(
                StatusCode::BAD_REQUEST,
                "give either `question`, or `words` with any `files`",
            ));
        }
        let kind = posted.form.as_deref().map_or(JSON, media_type);
        self.work(&Job::Posted(posted), kind).await
    }

    async fn tell_page(&self, request: Request<Incoming>) -> Result<Response, Refusal> {
        self.work(&Job::Page(parsed(request).await?), "application/octet-stream").await
    }

    async fn work(&self, job: &Job, kind: &'static str) -> Result<Response, Refusal> {
        Ok(match self.workers.answer(job).await? {
            Ok(bytes) => response(StatusCode::OK, kind, bytes),
            Err(fault) => response(StatusCode::UNPROCESSABLE_ENTITY, JSON, fault),
        })
    }
}

async fn parsed<T: DeserializeOwned>(request: Request<Incoming>) -> Result<T, Refusal> {
    let kind = request.headers().get(header::CONTENT_TYPE).and_then(|kind| kind.to_str().ok());
    if !kind
        .and_then(|kind| kind.split(';').next())
        .is_some_and(|kind| kind.trim().eq_ignore_ascii_case(JSON))
    {
        return Err(Refusal::of(StatusCode::UNSUPPORTED_MEDIA_TYPE, "send the question as application/json"));
    }
    serde_json::from_slice(&body(request).await?)
        .map_err(|error| Refusal(StatusCode::BAD_REQUEST, format!("the request does not parse: {error}")))
}

async fn body(request: Request<Incoming>) -> Result<Bytes, Refusal> {
    let message = format!("the request is past the limit of {} KiB", MAX_BODY_BYTES >> 10);
    let too_large = Refusal(StatusCode::PAYLOAD_TOO_LARGE, message);
    if request.body().size_hint().lower() > MAX_BODY_BYTES as u64 {
        return Err(too_large);
    }
    match tokio::time::timeout(MAX_SILENCE, Limited::new(request.into_body(), MAX_BODY_BYTES).collect()).await
    {
        Ok(collected) => collected.map(|body| body.to_bytes()).map_err(|_| too_large),
        Err(_) => Err(Refusal::of(StatusCode::REQUEST_TIMEOUT, "the request took too long to arrive")),
    }
}

fn response(status: StatusCode, kind: &'static str, body: impl Into<Bytes>) -> Response {
    let mut response = Response::new(Full::new(body.into()));
    *response.status_mut() = status;
    let headers = [
        (header::CONTENT_TYPE, kind),
        (
            header::CONTENT_SECURITY_POLICY,
            "default-src 'self'; img-src 'self' blob:; base-uri 'none'; frame-ancestors 'none'",
        ),
        (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
        (header::CACHE_CONTROL, "no-store"),
    ];
    response.headers_mut().extend(headers.map(|(name, value)| (name, HeaderValue::from_static(value))));
    response
}
