// The JavaScript half of device.h, as an Emscripten library. It runs on the thread that request_web.cpp starts.
// Emscripten cannot copy a method that is written `async name()`, hence `name: async function()`.
/* global addToLibrary, makeSetValue, petriWebGpu, wasmMemory, UTF8ToString, stringToNewUTF8, _emscripten_proxy_finish */

addToLibrary({
  $petriWebGpu: {
    // The open device with all that was made on it, or null. A loss sets this to null again.
    card: null,
    opening: null,
    lastId: 0,

    openCard: async function() {
      const adapter = await navigator.gpu?.requestAdapter({powerPreference: 'high-performance'});
      if (!adapter) return null;
      // Within this size a count of the cells in one state fits 32 bits, which survey.wgsl relies on.
      const largestBuffer = Math.min(adapter.limits.maxStorageBufferBindingSize, adapter.limits.maxBufferSize, 2 ** 30);
      const device = await adapter.requestDevice(
          {requiredLimits: {maxStorageBufferBindingSize: largestBuffer, maxBufferSize: largestBuffer}});
      const types = ['uniform', 'read-only-storage', 'storage', 'read-only-storage', 'read-only-storage', 'storage'];
      const layout = device.createBindGroupLayout(
          {entries: types.map((type, binding) => ({binding, visibility: GPUShaderStage.COMPUTE, buffer: {type}}))});
      const {vendor, architecture, description, isFallbackAdapter} = adapter.info;
      const card = {
        device,
        layout,
        facts: {
          name: description || `${vendor} ${architecture}`.trim() || 'WebGPU',
          isSoftware: Boolean(isFallbackAdapter ?? adapter.isFallbackAdapter),
          largestBuffer,
        },
        parameters: device.createBuffer({size: 64, usage: GPUBufferUsage.UNIFORM | GPUBufferUsage.COPY_DST}),
        blanks: types.slice(1).map(() => device.createBuffer({size: 2048, usage: GPUBufferUsage.STORAGE})),
        objects: new Map(),    // Buffers and pipelines, by id.
        pipelines: new Map(),  // By source, with the last used at the end.
      };
      device.lost.then(() => this.abandon(card));
      // After an error that nothing expected, the cells on the device cannot be trusted.
      device.onuncapturederror = (event) => {
        console.error(event.error.message);
        this.abandon(card);
      };
      return card;
    },

    abandon(card) {
      if (this.card === card) this.card = null;
      card.device.destroy();
    },

    present() {
      if (!this.card) throw new Error('lost');
      return this.card;
    },

    // What was made on a lost device is not found on the next one.
    object(id) {
      const object = this.present().objects.get(id);
      if (!object) throw new Error('lost');
      return object;
    },

    keep(card, object) {
      card.objects.set(++this.lastId, object);
      return this.lastId;
    },

    submit(record) {
      const {device} = this.present();
      const encoder = device.createCommandEncoder();
      record(encoder);
      device.queue.submit([encoder.finish()]);
    },

    // The functions from here on are the requests that device.cpp makes.

    open: async function() {
      if (!this.card) {
        this.opening ??= this.openCard().catch(() => null).then((card) => {
          this.card = card;
          this.opening = null;
        });
        await this.opening;
      }
      return this.card?.facts ?? null;
    },

    finish: async function() {
      const card = this.present();
      await card.device.queue.onSubmittedWorkDone().catch(() => this.abandon(card));
      if (this.card !== card) throw new Error('lost');
    },

    // For tests, which cannot make a real card fail. The loss is noticed later, as a real one is.
    lose() {
      this.present().device.destroy();
    },

    release(id) {
      this.card?.objects.get(id)?.destroy?.();
      this.card?.objects.delete(id);
    },

    makeBuffer: async function(size) {
      const card = this.present();
      if (size > card.facts.largestBuffer) throw new Error('full');
      card.device.pushErrorScope('out-of-memory');
      const buffer = card.device.createBuffer(
          {size, usage: GPUBufferUsage.STORAGE | GPUBufferUsage.COPY_SRC | GPUBufferUsage.COPY_DST});
      if (await card.device.popErrorScope()) throw new Error('full');
      return this.keep(card, buffer);
    },

    makeProgram: async function(code) {
      const mostPipelines = 64;
      const card = this.present();
      const {device, pipelines} = card;
      let pipeline = pipelines.get(code);
      if (!pipeline) {
        device.pushErrorScope('validation');
        const module = device.createShaderModule({code});
        const error = await device.popErrorScope();
        if (error) throw new Error(error.message);
        pipeline = await device.createComputePipelineAsync(
            {layout: device.createPipelineLayout({bindGroupLayouts: [card.layout]}), compute: {module}});
      }
      pipelines.delete(code);
      pipelines.set(code, pipeline);
      if (pipelines.size > mostPipelines) pipelines.delete(pipelines.keys().next().value);
      return this.keep(card, pipeline);
    },

    write(id, [address, size]) {
      this.present().device.queue.writeBuffer(this.object(id), 0, wasmMemory.buffer, address, size);
    },

    copy(sourceId, targetId) {
      const source = this.object(sourceId);
      this.submit((encoder) => encoder.copyBufferToBuffer(source, 0, this.object(targetId), 0, source.size));
    },

    read: async function(id, [address, size]) {
      const card = this.present();
      const copy = card.device.createBuffer({size, usage: GPUBufferUsage.MAP_READ | GPUBufferUsage.COPY_DST});
      this.submit((encoder) => encoder.copyBufferToBuffer(this.object(id), 0, copy, 0, size));
      await copy.mapAsync(GPUMapMode.READ).catch(() => this.abandon(card));
      // An error in an earlier dispatch has arrived by now, and the bytes would be wrong.
      if (this.card !== card) throw new Error('lost');
      new Uint8Array(wasmMemory.buffer, address, size).set(new Uint8Array(copy.getMappedRange()));
      copy.destroy();
    },

    dispatch(programId, groups, [address, size], bufferIds) {
      const {device, layout, parameters, blanks} = this.present();
      device.queue.writeBuffer(parameters, 0, wasmMemory.buffer, address, size);
      const buffers = [parameters, ...bufferIds.map((id, at) => id ? this.object(id) : blanks[at])];
      const entries = buffers.map((buffer, binding) => ({binding, resource: {buffer}}));
      this.submit((encoder) => {
        const pass = encoder.beginComputePass();
        pass.setPipeline(this.object(programId));
        pass.setBindGroup(0, device.createBindGroup({layout, entries}));
        pass.dispatchWorkgroups(groups);
        pass.end();
      });
    },
  },

  petri_webgpu_request__deps: ['$petriWebGpu', '$UTF8ToString', '$stringToNewUTF8', 'emscripten_proxy_finish'],
  petri_webgpu_request__sig: 'vppp',
  petri_webgpu_request: async (requestAddress, replyAddress, context) => {
    const request = JSON.parse(UTF8ToString(requestAddress));
    let reply;
    try {
      reply = {result: await petriWebGpu[request.name](...request.arguments)};
    } catch (error) {
      reply = {error: error.message};
    }
    // ESLint does not expand Emscripten's macro.
    /* eslint-disable no-unused-vars, no-extra-semi */
    const text = stringToNewUTF8(JSON.stringify(reply));
    {{{ makeSetValue('replyAddress', 0, 'text', '*') }}};
    /* eslint-enable */
    _emscripten_proxy_finish(context);
  },
});
