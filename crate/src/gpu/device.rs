//! Opening a device, and the plumbing of buffers and dispatches.

use super::Reason;
use bytemuck::Pod;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use wgpu::BufferUsages;

pub const WORKGROUP: usize = 64;

pub struct Device {
    pub device: wgpu::Device,
    queue: wgpu::Queue,
    pub name: String,
    pub software: bool,
    /// The most bytes in one binding.
    pub max_bytes: usize,
    /// The most invocations along one dimension of a dispatch.
    pub max_invocations: usize,
    broken: Arc<AtomicBool>,
}

impl Drop for Device {
    fn drop(&mut self) {
        self.device.destroy();
    }
}

impl Device {
    pub async fn open(allow_software: bool) -> Result<Self, Reason> {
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
            adapter.request_device(&Default::default()).await.map_err(|_| Reason::NoAdapter)?;

        let broken = Arc::new(AtomicBool::new(false));
        let (on_error, on_loss) = (broken.clone(), broken.clone());
        device.on_uncaptured_error(Arc::new(move |_| on_error.store(true, Ordering::Relaxed)));
        device.set_device_lost_callback(move |_, _| on_loss.store(true, Ordering::Relaxed));
        let limits = device.limits();
        Ok(Self {
            max_bytes: limits.max_storage_buffer_binding_size.min(limits.max_buffer_size) as usize,
            max_invocations: limits.max_compute_workgroups_per_dimension as usize * WORKGROUP,
            device,
            queue,
            name: info.name,
            software,
            broken,
        })
    }

    pub fn pipelines<const N: usize>(
        &self,
        source: &str,
        entry_points: [&str; N],
    ) -> [wgpu::ComputePipeline; N] {
        let source = wgpu::ShaderSource::Wgsl(source.into());
        let module = self.device.create_shader_module(wgpu::ShaderModuleDescriptor { label: None, source });
        entry_points.map(|name| {
            self.device.create_compute_pipeline(&wgpu::ComputePipelineDescriptor {
                label: Some(name),
                layout: None,
                module: &module,
                entry_point: Some(name),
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

    pub fn storage(&self, bytes: usize) -> Buffer {
        self.buffer(bytes, BufferUsages::STORAGE | BufferUsages::COPY_SRC | BufferUsages::COPY_DST)
    }

    pub fn uniform(&self, bytes: usize) -> Buffer {
        self.buffer(bytes.next_multiple_of(16), BufferUsages::UNIFORM | BufferUsages::COPY_DST)
    }

    pub fn readable(&self, bytes: usize) -> Buffer {
        self.buffer(bytes, BufferUsages::MAP_READ | BufferUsages::COPY_DST)
    }

    pub fn write(&self, buffer: &Buffer, values: &[impl Pod]) {
        self.queue.write_buffer(&buffer.0, 0, bytemuck::cast_slice(values));
    }

    /// Queues `invocations` of a shader along x, for each of `layers` along y.
    pub fn dispatch(
        &self,
        pipeline: &wgpu::ComputePipeline,
        bindings: &[(u32, &Buffer)],
        invocations: usize,
        layers: usize,
    ) {
        let entries: Vec<_> = bindings
            .iter()
            .map(|&(binding, buffer)| wgpu::BindGroupEntry {
                binding,
                resource: buffer.0.as_entire_binding(),
            })
            .collect();
        let layout = &pipeline.get_bind_group_layout(0);
        let group = self.device.create_bind_group(&wgpu::BindGroupDescriptor {
            label: None,
            layout,
            entries: &entries,
        });
        self.submit(|encoder| {
            let mut pass = encoder.begin_compute_pass(&Default::default());
            pass.set_pipeline(pipeline);
            pass.set_bind_group(0, &group, &[]);
            pass.dispatch_workgroups(invocations.div_ceil(WORKGROUP) as u32, layers as u32, 1);
        });
    }

    pub fn copy(&self, from: &Buffer, to: &Buffer, offset: usize, bytes: usize) {
        self.submit(|encoder| encoder.copy_buffer_to_buffer(&from.0, 0, &to.0, offset as u64, bytes as u64));
    }

    fn submit(&self, record: impl FnOnce(&mut wgpu::CommandEncoder)) {
        let mut encoder = self.device.create_command_encoder(&Default::default());
        record(&mut encoder);
        self.queue.submit([encoder.finish()]);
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
pub struct Buffer(wgpu::Buffer);

impl Drop for Buffer {
    fn drop(&mut self) {
        self.0.destroy();
    }
}
