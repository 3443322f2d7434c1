//! Opening a device, and the plumbing of buffers and pipelines.

use super::status::Reason;
use bytemuck::Pod;
use std::collections::BTreeMap;
use std::num::NonZero;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use wgpu::BufferUsages;

pub const WORKGROUP: usize = 64;
/// The number of storage buffers in `common.wgsl`. The first four are only read.
const STORAGE_BINDINGS: usize = 8;
/// Every device can bind a buffer of this size, so no larger one is ever made.
pub const MAX_BYTES: usize = 1 << 27;
/// Windows resets a GPU that is busy with one submission for two seconds. This many steps should take even an
/// integrated one a small part of that.
const MAX_STEPS: u64 = 1 << 29;
/// Dynamic offsets into a uniform buffer are multiples of this.
pub const JOB_BYTES: usize = 256;

pub type Bindings = [Arc<Buffer>; STORAGE_BINDINGS];

pub struct Device {
    pub device: wgpu::Device,
    pub queue: wgpu::Queue,
    pub name: String,
    pub software: bool,
    /// The most bytes in one binding.
    pub max_bytes: usize,
    /// The most steps in one dispatch, and in one submission.
    pub max_steps: u64,
    module: wgpu::ShaderModule,
    layout: wgpu::BindGroupLayout,
    /// Each is compiled when it is first needed.
    pipelines: BTreeMap<&'static str, wgpu::ComputePipeline>,
    broken: Arc<AtomicBool>,
}

impl Drop for Device {
    fn drop(&mut self) {
        self.device.destroy();
    }
}

fn layout(device: &wgpu::Device) -> wgpu::BindGroupLayout {
    let entry = |binding: u32| {
        let storage = wgpu::BufferBindingType::Storage { read_only: binding <= 4 };
        let ty = if binding == 0 { wgpu::BufferBindingType::Uniform } else { storage };
        let ty = wgpu::BindingType::Buffer { ty, has_dynamic_offset: binding == 0, min_binding_size: None };
        wgpu::BindGroupLayoutEntry { binding, visibility: wgpu::ShaderStages::COMPUTE, ty, count: None }
    };
    let entries: Vec<_> = (0..=STORAGE_BINDINGS as u32).map(entry).collect();
    device.create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor { label: None, entries: &entries })
}

impl Device {
    pub async fn open(allow_software: bool, shaders: &str) -> Result<Self, Reason> {
        // Outside a window or a worker, as in Node, creating an instance would panic.
        if cfg!(target_arch = "wasm32") && !wgpu::util::is_browser_webgpu_supported().await {
            return Err(Reason::NoAdapter);
        }
        let instance = wgpu::Instance::new(wgpu::InstanceDescriptor::new_without_display_handle_from_env());
        let power_preference = wgpu::PowerPreference::HighPerformance;
        let options = wgpu::RequestAdapterOptions { power_preference, ..Default::default() };
        let adapter = instance.request_adapter(&options).await.map_err(|_| Reason::NoAdapter)?;
        let info = adapter.get_info();
        let software = info.device_type == wgpu::DeviceType::Cpu;
        if software && !allow_software {
            return Err(Reason::SoftwareAdapter);
        }
        let (device, queue) =
            adapter.request_device(&Default::default()).await.map_err(|_| Reason::DeviceLost)?;

        let broken = Arc::new(AtomicBool::new(false));
        let (on_error, on_loss) = (broken.clone(), broken.clone());
        device.on_uncaptured_error(Arc::new(move |_| on_error.store(true, Ordering::Relaxed)));
        device.set_device_lost_callback(move |_, _| on_loss.store(true, Ordering::Relaxed));
        let source = wgpu::ShaderSource::Wgsl(shaders.into());
        Ok(Self {
            max_bytes: MAX_BYTES,
            max_steps: MAX_STEPS,
            module: device.create_shader_module(wgpu::ShaderModuleDescriptor { label: None, source }),
            layout: layout(&device),
            pipelines: BTreeMap::new(),
            device,
            queue,
            name: info.name,
            software,
            broken,
        })
    }

    pub fn pipeline(&mut self, shader: &'static str) -> &wgpu::ComputePipeline {
        self.pipelines.entry(shader).or_insert_with(|| {
            let layout = wgpu::PipelineLayoutDescriptor {
                bind_group_layouts: &[Some(&self.layout)],
                ..Default::default()
            };
            self.device.create_compute_pipeline(&wgpu::ComputePipelineDescriptor {
                label: Some(shader),
                layout: Some(&self.device.create_pipeline_layout(&layout)),
                module: &self.module,
                entry_point: Some(shader),
                compilation_options: Default::default(),
                cache: None,
            })
        })
    }

    fn buffer(&self, bytes: usize, usage: BufferUsages) -> Buffer {
        let descriptor =
            wgpu::BufferDescriptor { label: None, size: bytes as u64, usage, mapped_at_creation: false };
        Buffer(self.device.create_buffer(&descriptor))
    }

    /// Zeros. Even an unused binding must have room for one element.
    pub fn storage(&self, bytes: usize) -> Buffer {
        self.buffer(bytes.max(16), BufferUsages::STORAGE | BufferUsages::COPY_SRC | BufferUsages::COPY_DST)
    }

    pub fn filled<T: Pod>(&self, values: &[T]) -> Buffer {
        let buffer = self.storage(size_of_val(values));
        self.queue.write_buffer(&buffer.0, 0, bytemuck::cast_slice(values));
        buffer
    }

    pub fn uniform(&self, bytes: &[u8]) -> Buffer {
        let buffer = self.buffer(bytes.len(), BufferUsages::UNIFORM | BufferUsages::COPY_DST);
        self.queue.write_buffer(&buffer.0, 0, bytes);
        buffer
    }

    pub fn readable(&self, bytes: usize) -> Buffer {
        self.buffer(bytes, BufferUsages::MAP_READ | BufferUsages::COPY_DST)
    }

    pub fn bind(&self, jobs: &Buffer, buffers: &Bindings) -> wgpu::BindGroup {
        let job = wgpu::BufferBinding { buffer: &jobs.0, offset: 0, size: NonZero::new(JOB_BYTES as u64) };
        let resources = buffers.iter().map(|buffer| buffer.0.as_entire_binding());
        let entries: Vec<_> = (0..)
            .zip([wgpu::BindingResource::Buffer(job)].into_iter().chain(resources))
            .map(|(binding, resource)| wgpu::BindGroupEntry { binding, resource })
            .collect();
        self.device.create_bind_group(&wgpu::BindGroupDescriptor {
            label: None,
            layout: &self.layout,
            entries: &entries,
        })
    }

    /// Waits for the queued work, then reads a [`Self::readable`] buffer.
    pub async fn read<T: Pod>(&self, buffer: &Buffer) -> Result<Vec<T>, Reason> {
        let (sender, receiver) = futures_channel::oneshot::channel();
        buffer.0.map_async(wgpu::MapMode::Read, .., move |result| drop(sender.send(result)));
        // A browser polls by itself, and refuses to wait.
        if cfg!(not(target_arch = "wasm32")) {
            self.device.poll(wgpu::PollType::wait_indefinitely()).map_err(|_| Reason::DeviceLost)?;
        }
        if !matches!(receiver.await, Ok(Ok(()))) || self.broken.load(Ordering::Relaxed) {
            return Err(Reason::DeviceLost);
        }
        let view = buffer.0.get_mapped_range(..).map_err(|_| Reason::DeviceLost)?;
        Ok(bytemuck::pod_collect_to_vec(&view))
    }
}

/// A buffer that is released when dropped, not when a browser next collects garbage.
pub struct Buffer(pub wgpu::Buffer);

impl Drop for Buffer {
    fn drop(&mut self) {
        self.0.destroy();
    }
}
